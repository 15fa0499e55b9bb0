# Adds HTTPS, by Caddy, on ports 80 and 443 of every address. See docs/deploy.md.
services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    logging: {driver: local}
    depends_on: [api]
    environment:
      CROWDGAUGE_DOMAIN: ${CROWDGAUGE_DOMAIN:?put this machine's public name in .env}
      CROWDGAUGE_PREFIX: ${CROWDGAUGE_PREFIX:-}
      CROWDGAUGE_UPSTREAM: api:8000
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/proxy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

volumes:
  certificates:
