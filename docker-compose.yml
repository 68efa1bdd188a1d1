# Production: see docs/hosts/production.md. Put SITE_URL, SECRET_KEY and POSTGRES_PASSWORD in .env.
name: kitchen-table

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  env_file:
    - path: .env # Any other setting in docs/hosts/settings.md goes there too.
      required: false
  environment:
    SITE_URL: ${SITE_URL:?Set SITE_URL in .env, such as https://cards.example.com}
    SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in .env, to 50 or more random characters}
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    DATABASE_URL: postgres://kitchen@postgres/kitchen
    REDIS_URL: redis://redis:6379/0
    DATA_DIR: /data
    PORT: "8000"
    # Only Caddy publishes a port, so every private address that reaches a server is Caddy's.
    TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7
  volumes:
    - data:/data
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-often: &often
  interval: 10s
  timeout: 5s
  retries: 5
  start_period: 30s

x-web: &web
  <<: *app
  command: [kitchen-table, serve, --no-migrate, --no-scheduler, --bind, 0.0.0.0]
  healthcheck:
    <<: *often
    test:
      - CMD
      - python
      - -c
      - import os, urllib.request as r; r.urlopen(f"http://127.0.0.1:{os.environ['PORT']}/healthz")

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic] # No rows in its log.
    environment:
      POSTGRES_USER: kitchen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *often
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kitchen]

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # It holds nothing that has to last.
    healthcheck:
      <<: *often
      test: [CMD, redis-cli, ping]

  migrate:
    <<: *app
    command: [kitchen-table, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web1: *web
  web2: *web

  worker:
    <<: *app
    command: [kitchen-table, worker, --heartbeat, /tmp/heartbeat]
    healthcheck:
      <<: *often
      test: [CMD-SHELL, find /tmp/heartbeat -mmin -1 | grep -q .]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SITE_URL: ${SITE_URL:?Set SITE_URL in .env, such as https://cards.example.com}
      SERVERS: web1:8000 web2:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on:
      web1:
        condition: service_healthy
      web2:
        condition: service_healthy
    healthcheck:
      <<: *often
      test: [CMD, nc, -z, 127.0.0.1, "80"]

volumes:
  caddy:
  data:
  postgres:

networks:
  default:
    enable_ipv6: true # Or every IPv6 visitor arrives from Docker's own address, and shares its limits.
