# A fleet on one machine that scores on a Windmill server of its own. See docs/reference/kubernetes.md, "Compose".
name: ai-evals

x-ai-evals: &ai-evals
  image: ai-evals
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Volumes and not tmpfs, which Docker mounts noexec.
  volumes: [/tmp, /home/ai-evals]

x-fleet: &fleet
  AI_EVALS_NATS: nats://nats:4222
  AI_EVALS_NATS_USER: ai-evals
  AI_EVALS_NATS_PASSWORD: ${NATS_PASSWORD:?set it in .env}
  AI_EVALS_ENGINE: windmill
  AI_EVALS_WINDMILL_URL: http://windmill:8000
  AI_EVALS_WINDMILL_WORKSPACE: ai-evals

x-windmill: &windmill
  image: ghcr.io/windmill-labs/windmill:1.788.0
  restart: unless-stopped
  networks: [windmill]

x-database: &database
  DATABASE_URL: postgres://postgres:${DATABASE_PASSWORD:?set it in .env}@postgres:5432/windmill?sslmode=disable

services:
  nats:
    image: nats:2.15.3-alpine
    restart: unless-stopped
    command: [--config, /etc/nats/ai-evals.conf]
    environment:
      QUOTED_PASSWORD: '"${NATS_PASSWORD:?set it in .env}"'
    configs:
      - {source: nats, target: /etc/nats/ai-evals.conf}
    volumes: ["nats:/data"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 5s
      retries: 30

  # One, because Windmill's workers find its HTTP stubs by the service's name. Raise --concurrency instead.
  worker:
    <<: *ai-evals
    build: ../..
    restart: unless-stopped
    command: [worker, --directory=/project, --concurrency=8, --drain-timeout=14m30s]
    stop_grace_period: 15m
    env_file:
      - {path: keys.env, required: false}
    environment:
      <<: *fleet
      AI_EVALS_WINDMILL_STUB_HOST: worker
      WINDMILL_TOKEN: ${WINDMILL_TOKEN:?set it in .env}
    volumes: [/tmp, /home/ai-evals, "${PROJECT:?set it in .env}:/project:ro"]
    networks: [default, windmill]
    depends_on:
      nats: {condition: service_healthy}
      windmill-workspace: {condition: service_completed_successfully}

  # For `docker compose run ai-evals run …`. It runs as you, so that results/ is yours.
  ai-evals:
    <<: *ai-evals
    profiles: [command]
    entrypoint: [tini, --, ai-evals]
    user: ${PROJECT_OWNER:?set it in .env}
    working_dir: /project
    environment:
      <<: *fleet
      HOME: /tmp
    volumes: [/tmp, "${PROJECT:?set it in .env}:/project"]
    networks: [default, windmill]

  postgres:
    image: postgres:16
    restart: unless-stopped
    command: [-c, max_connections=200]
    shm_size: 512m
    environment:
      POSTGRES_DB: windmill
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [windmill]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      retries: 30

  windmill:
    <<: *windmill
    environment:
      <<: *database
      MODE: server
      SUPERADMIN_SECRET: ${WINDMILL_TOKEN:?set it in .env}
    depends_on:
      postgres: {condition: service_healthy}

  # They run what models wrote, so they get no token and are not on NATS's network. Each runs one job at a time.
  windmill-worker:
    <<: *windmill
    deploy:
      replicas: 4
      resources:
        limits: {memory: 2g}
    user: "1000:1000"
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      <<: *database
      MODE: worker
      WORKER_GROUP: default
    depends_on: [windmill]

  windmill-workspace:
    <<: *ai-evals
    command: [bash, /etc/windmill/workspace.sh]
    environment:
      <<: *fleet
      WINDMILL_TOKEN: ${WINDMILL_TOKEN:?set it in .env}
    volumes: [/tmp, "../k8s/components/windmill/workspace.sh:/etc/windmill/workspace.sh:ro"]
    networks: [windmill]
    depends_on: [windmill]

configs:
  nats:
    content: |
      http: "127.0.0.1:8222"
      authorization { user: ai-evals, password: $$QUOTED_PASSWORD }
      jetstream { store_dir: "/data" }

networks:
  windmill: {}

volumes:
  nats: {}
  postgres: {}
