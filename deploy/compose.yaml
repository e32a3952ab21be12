# Put TRACEMEDIC_* variables in deploy/.env, then: docker compose -f deploy/compose.yaml up -d
name: tracemedic
services:
  tracemedic:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # Leases are kept under the host's name. With a fixed one, a new container takes them over at once.
    hostname: tracemedic
    env_file: .env
    ports:
      - "127.0.0.1:${TRACEMEDIC_PORT:-8080}:${TRACEMEDIC_PORT:-8080}"
    volumes:
      - data:/data
    tmpfs:
      - /tmp
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    init: true
    mem_limit: 4g
    # Docker hardly waits between restarts. The bot itself keeps within Discord's limit on connections.
    restart: unless-stopped
    stop_grace_period: 45s
volumes:
  data:
