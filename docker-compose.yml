# Server mode. docs/operations.md says what to put in .env.
name: verifact

x-verifact: &verifact
  build: .
  image: verifact
  init: true
  restart: unless-stopped
  stop_grace_period: 60s
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://verifact:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres:5432/verifact
    REDIS_URL: redis://redis:6379/0
    VERIFACT_HOME: /data
  volumes:
    - data:/data
    - models:/models
  depends_on:
    setup:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  setup:
    <<: *verifact
    command: [verifact, setup]
    restart: "no"
    healthcheck:
      disable: true
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *verifact
    # Threads, because POST /api/check holds one while it waits for a worker.
    command:
      [gunicorn, verifact.wsgi, "--bind=0.0.0.0:8000", --workers=2, --threads=32, --graceful-timeout=50]
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *verifact
    command: [verifact, worker]
    healthcheck:
      disable: true
    deploy:
      replicas: ${VERIFACT_WORKERS:-2}

  scheduler:
    <<: *verifact
    command: [verifact, scheduler]
    healthcheck:
      disable: true

  postgres:
    image: pgvector/pgvector:pg17
    restart: unless-stopped
    environment:
      POSTGRES_USER: verifact
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=verifact]
      interval: 5s
      retries: 20

  # Redis only delivers jobs, so it keeps nothing on disk.
  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 20

volumes:
  data:
  models:
  postgres:
