# Two nodes behind nginx, on PostgreSQL and Redis. See docs/running.md.
name: decklog

x-password: &password ${POSTGRES_PASSWORD:?set it in infra/.env}

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536

x-node: &node
  <<: *confined
  build:
    context: ..
    dockerfile: infra/Dockerfile
  environment:
    DECKLOG_DATABASE_URL: postgresql://decklog@postgres/decklog
    PGPASSWORD: *password
    DECKLOG_REDIS_URL: redis://redis:6379/0
    # Only the proxy is believed about a client's address.
    FORWARDED_ALLOW_IPS: &proxy 172.29.80.2
  volumes: ["key:/var/lib/decklog"]
  networks: [front, back]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  node1: *node
  node2: *node

  proxy:
    <<: *confined
    image: nginxinc/nginx-unprivileged:1.28-alpine
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
    ports: ["${DECKLOG_PUBLISH:-127.0.0.1:8000}:8080"]
    networks:
      front: {ipv4_address: *proxy}
    # nginx looks the nodes up when it starts, so it restarts when they are replaced.
    depends_on:
      node1: {condition: service_healthy, restart: true}
      node2: {condition: service_healthy, restart: true}

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: decklog
      POSTGRES_PASSWORD: *password
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [back]
    healthcheck:
      # Over TCP, since the server that sets up a new database answers on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=decklog]
      interval: 2s
      retries: 30

  redis:
    <<: *confined
    image: redis:7-alpine
    user: redis
    # Nothing in it needs to outlive a restart.
    command: [redis-server, --save, "", --appendonly, "no"]
    networks: [back]

networks:
  front:
    ipam:
      config: [{subnet: 172.29.80.0/24, ip_range: 172.29.80.128/25}]
  back:
    internal: true

volumes:
  key:
  database:
