# Three nodes behind nginx, at http://localhost:8080. Use only letters and digits in the password, which goes into a URL.
#
#   POSTGRES_PASSWORD=... INTERNAL_ADMIN_TOKEN=... docker compose -f docs/deploy/compose.yaml up --build
#
# To publish it, set PUBLIC_URL and put a TLS proxy on this host in front of port 8080. That proxy must set or append to
# X-Forwarded-For. If it connects from an address other than the network's gateway, set OUTER_PROXY to that address or CIDR range.
name: felt

x-node: &node
  build: {context: ../.., dockerfile: docs/deploy/Dockerfile}
  restart: unless-stopped
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

x-settings: &settings
  DATABASE_URL: postgres://felt:${POSTGRES_PASSWORD:?choose one}@postgres/felt
  REDIS_URL: redis://redis
  INTERNAL_ADMIN_TOKEN: ${INTERNAL_ADMIN_TOKEN:?choose one}
  PUBLIC_URL: ${PUBLIC_URL:-http://localhost:8080}
  TRUSTED_PROXIES: 172.29.77.0/24

services:
  felt1:
    <<: *node
    environment: {<<: *settings, CLUSTER_ADDR: "felt1:7003"}
  felt2:
    <<: *node
    environment: {<<: *settings, CLUSTER_ADDR: "felt2:7003"}
  felt3:
    <<: *node
    environment: {<<: *settings, CLUSTER_ADDR: "felt3:7003"}

  nginx:
    image: nginx:1.28
    restart: unless-stopped
    depends_on: [felt1, felt2, felt3]
    ports: ["127.0.0.1:8080:80"]
    configs: [{source: site, target: /etc/nginx/conf.d/default.conf}]
    volumes:
      - ./nginx-main.conf:/etc/nginx/nginx.conf:ro
      - ./nginx-felt.conf:/etc/nginx/snippets/nginx-felt.conf:ro

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment: {POSTGRES_USER: felt, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD}"}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck: {test: [CMD, pg_isready, -h, 127.0.0.1, -U, felt], interval: 2s, retries: 30}

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # nothing in it has to survive a restart
    healthcheck: {test: [CMD, redis-cli, ping], interval: 2s, retries: 30}

configs:
  site:
    content: |
      resolver 127.0.0.11 valid=2s; # Docker's DNS server: a replaced node may get another address
      upstream felt {
          zone felt 64k;
          server felt1:3003 resolve;
          server felt2:3003 resolve;
          server felt3:3003 resolve;
          keepalive 32;
      }
      server {
          listen 80;
          # Connections from the host arrive from the gateway. Without this, all clients would share its rate limits.
          set_real_ip_from ${OUTER_PROXY:-172.29.77.1};
          real_ip_header X-Forwarded-For;
          include /etc/nginx/snippets/nginx-felt.conf;
      }

networks:
  default:
    ipam: {config: [{subnet: 172.29.77.0/24, gateway: 172.29.77.1}]}

volumes:
  database:
