# docs/installing.md has the steps. SITE_HOST, POSTGRES_PASSWORD and any other setting go in .env, beside this file.
name: siltline

x-siltline: &siltline
  build: .
  restart: unless-stopped
  init: true
  env_file: [{path: .env, required: false}]
  environment:
    DATABASE_URL: postgres://siltline:${POSTGRES_PASSWORD:?Set it in .env}@db:5432/siltline
    REDIS_URL: redis://redis:6379/0
    SILTLINE_HOSTS: ${SITE_HOST:?Set it in .env}
    SILTLINE_BEHIND_TLS_PROXY: "true"
  volumes:
    - data:/data
    - backups:/backups
  depends_on:
    upgrade: {condition: service_completed_successfully}

services:
  upgrade:
    <<: *siltline
    command: [siltline, upgrade]
    restart: "no"
    depends_on:
      db: {condition: service_healthy}
      redis: {condition: service_healthy}

  web:
    <<: *siltline
    # Caddy reuses an idle connection for 120 seconds. If gunicorn closed it first, a POST could meet a 502.
    command: [gunicorn, siltline.wsgi, --bind, "0.0.0.0:8000", --workers, "2", --threads, "32", --timeout, "120",
              --keep-alive, "150"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      start_period: 30s

  worker:
    <<: *siltline
    # The workers need not talk to each other, and with that talk on they can stall after Redis restarts.
    command: [celery, -A, siltline, worker, --hostname, quick@siltline, --queues, celery, --concurrency, "3",
              --without-gossip, --without-mingle, --without-heartbeat]
    healthcheck:
      test: [CMD, celery, -A, siltline, inspect, ping, --destination, quick@siltline, --timeout, "10"]
      interval: 2m
      start_period: 30s

  # Imports, packets and backups, so that deadlines and mail never wait behind them.
  long-worker:
    <<: *siltline
    command: [celery, -A, siltline, worker, --hostname, long@siltline, --queues, long, --concurrency, "2",
              --without-gossip, --without-mingle, --without-heartbeat]
    healthcheck:
      test: [CMD, celery, -A, siltline, inspect, ping, --destination, long@siltline, --timeout, "10"]
      interval: 2m
      start_period: 30s

  beat:
    <<: *siltline
    command: [celery, -A, siltline, beat, --loglevel, WARNING]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen(u.Request('http://web:8000/healthz/timer', headers={'Host': 'localhost'}))"]
      interval: 2m
      start_period: 3m

  db:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: siltline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, siltline]
      interval: 10s

  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 10s

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${SITE_HOST:?Set it in .env}", --to, "web:8000"]
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]

volumes:
  data:
  backups:
  database:
  certificates:
