#!/usr/bin/env bash
# Starts a pod's `redis` or `sentinel` in the current folder, or tells whether it is `ready`.
# The Sentinels remember the master, and a Redis always asks them before it starts.
set -euo pipefail
umask 077

say() { echo "$*" >&2; }
ask() { timeout 2 redis-cli --raw -h "$1" -p "$2" "${@:3}" 2>/dev/null; }

find_members() {
    local name
    for name in $MEMBERS; do
        until addresses[$name]=$(getent ahosts "$name" | awk 'NR == 1 { print $1 }'); do
            say "waiting for the Service $name" && sleep 1
        done
    done
    me=${addresses[$POD_NAME]}
}

# Prints a line for each Sentinel that answers, the latest first: its epoch, and its master.
opinions() {
    local address
    for address in "${addresses[@]}"; do
        ask "$address" 26379 sentinel master crowdgauge | paste - - |
            awk '{ is[$1] = $2 } END { if (is["ip"]) print is["config-epoch"], is["ip"] }' || true
    done | sort -rn
}

# By its name in the last sentinel.conf, as Services that are made again get new addresses.
remembered_master() {
    local name
    name=$(awk '$1 == "#" { names[$3] = $2 } $2 == "monitor" { master = $4 }
        END { print names[master] }' sentinel.conf)
    echo "${addresses[$name]}"
}

sentinel_settings() {
    local name master
    if [ -s sentinel.conf ]; then
        master=$(remembered_master)
    else
        master=$(opinions | awk 'NR == 1 { print $2 }')
        master=${master:-${addresses[${MEMBERS%% *}]}}
    fi
    cat <<END
bind $POD_IP
requirepass $REDISCLI_AUTH
sentinel announce-ip $me
sentinel monitor crowdgauge $master 6379 2
sentinel auth-pass crowdgauge $REDISCLI_AUTH
sentinel down-after-milliseconds crowdgauge 3000
sentinel failover-timeout crowdgauge 10000
END
    grep -sE '^sentinel (config|leader|current)-epoch ' sentinel.conf || true
    # Listed, so that they can fail over even if the master never comes back to introduce them.
    for name in $MEMBERS; do
        local address=${addresses[$name]} id
        id=$(sha1sum <<<"$name" | cut -c -40)
        echo "# $name $address"
        [ "$address" = "$master" ] || echo "sentinel known-replica crowdgauge $address 6379"
        if [ "$address" = "$me" ]; then
            echo "sentinel myid $id"
        else
            echo "sentinel known-sentinel crowdgauge $address 26379 $id"
        fi
    done
}

# A master that came back with an empty disk would empty its replicas too.
would_lose_data() {
    local address
    [ -d appendonlydir ] && return 1
    for address in "${addresses[@]}"; do
        [[ $(ask "$address" 6379 dbsize) =~ ^([1-9]|LOADING) ]] && return
    done
    return 1
}

agreed_master() {
    local heard master
    while true; do
        heard=$(opinions)
        master=$(awk 'NR == 1 { print $2 }' <<<"$heard")
        if [ "$(wc -l <<<"$heard")" -lt 2 ]; then
            say "waiting for two Sentinels"
        elif [ "$master" = "$me" ] && would_lose_data; then
            say "this disk is empty; waiting for another Redis to take over"
        else
            echo "$master" && return
        fi
        sleep 1
    done
}

redis_settings() {
    local master
    master=$(agreed_master)
    [ "$master" = "$me" ] || echo "replicaof $master 6379"
    cat <<END
bind $POD_IP
requirepass $REDISCLI_AUTH
masterauth $REDISCLI_AUTH
replica-announce-ip $me
appendonly yes
save ""
maxmemory $MAXMEMORY
maxmemory-policy noeviction
min-replicas-to-write 1
min-replicas-max-lag 5
repl-diskless-sync-delay 0
END
}

if [ "$1" = ready ]; then
    [[ $(ask "$POD_IP" 6379 info replication) =~ role:master|master_link_status:up ]]
    exit
fi
if [[ ! $REDISCLI_AUTH =~ ^[[:alnum:]]{16,}$ ]]; then
    say "REDIS_PASSWORD goes into URLs, so it must be 16 or more letters and digits" && exit 1
fi
# As a container's first process, it would otherwise ignore this while it waits.
trap exit TERM
declare -A addresses
find_members
"$1_settings" >"$1.conf.new"
sync "$1.conf.new" && mv "$1.conf.new" "$1.conf"
if [ "$1" = sentinel ]; then exec redis-server sentinel.conf --sentinel; fi
exec redis-server redis.conf
