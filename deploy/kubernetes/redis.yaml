# Three pods, each with a Redis and a Sentinel. start-redis.sh decides which is the master.
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: crowdgauge-redis}
spec:
  replicas: 3
  # No Redis starts until two Sentinels answer.
  podManagementPolicy: Parallel
  # In an update, time for the Sentinels to meet again before the next pod goes.
  minReadySeconds: 20
  serviceName: crowdgauge-redis
  selector: {matchLabels: {app: crowdgauge-redis}}
  template:
    metadata: {labels: {app: crowdgauge-redis}}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {app: crowdgauge-redis}}
          nodeTaintsPolicy: Honor
      terminationGracePeriodSeconds: 60
      containers:
        - name: redis
          image: redis:8
          command: [bash, /scripts/start-redis.sh, redis]
          workingDir: /data
          env:
            - {name: MEMBERS, value: crowdgauge-redis-0 crowdgauge-redis-1 crowdgauge-redis-2}
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - name: REDISCLI_AUTH
              valueFrom: {secretKeyRef: {name: crowdgauge-redis, key: REDIS_PASSWORD}}
            # Half of the limit below, as rewriting its files can double it.
            - {name: MAXMEMORY, value: 4gb}
          ports: [{name: redis, containerPort: 6379}]
          # No liveness probe: Sentinel replaces a master that hangs, and loading can take long.
          readinessProbe:
            exec: {command: [bash, /scripts/start-redis.sh, ready]}
            periodSeconds: 5
            timeoutSeconds: 4
          resources:
            requests: {cpu: 500m, memory: 1Gi}
            limits: {memory: 8Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: scripts, mountPath: /scripts}
        - name: sentinel
          image: redis:8
          command: [bash, /scripts/start-redis.sh, sentinel]
          workingDir: /data
          env:
            - {name: MEMBERS, value: crowdgauge-redis-0 crowdgauge-redis-1 crowdgauge-redis-2}
            - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
            - name: REDISCLI_AUTH
              valueFrom: {secretKeyRef: {name: crowdgauge-redis, key: REDIS_PASSWORD}}
          ports: [{name: sentinel, containerPort: 26379}]
          readinessProbe: {tcpSocket: {port: sentinel}}
          resources:
            requests: {cpu: 50m, memory: 32Mi}
            limits: {memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: scripts, mountPath: /scripts}
      volumes: [{name: scripts, configMap: {name: crowdgauge-redis}}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
---
# A Service for each pod gives it an address that outlasts it. A pod's own name stops resolving
# when its node dies, and a Sentinel that waits for DNS does not fail over.
apiVersion: v1
kind: Service
metadata: {name: crowdgauge-redis-0}
spec:
  selector: {statefulset.kubernetes.io/pod-name: crowdgauge-redis-0}
  publishNotReadyAddresses: true
  ports: [{name: redis, port: 6379}, {name: sentinel, port: 26379}]
---
apiVersion: v1
kind: Service
metadata: {name: crowdgauge-redis-1}
spec:
  selector: {statefulset.kubernetes.io/pod-name: crowdgauge-redis-1}
  publishNotReadyAddresses: true
  ports: [{name: redis, port: 6379}, {name: sentinel, port: 26379}]
---
apiVersion: v1
kind: Service
metadata: {name: crowdgauge-redis-2}
spec:
  selector: {statefulset.kubernetes.io/pod-name: crowdgauge-redis-2}
  publishNotReadyAddresses: true
  ports: [{name: redis, port: 6379}, {name: sentinel, port: 26379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: crowdgauge-redis}
spec:
  podSelector: {matchLabels: {app: crowdgauge-redis}}
  ingress: [{from: [{podSelector: {}}]}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: crowdgauge-redis}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app: crowdgauge-redis}}
