# Scaled mode at http://localhost:8000/. From the top of the checkout:
#   POSTGRES_PASSWORD=LETTERS_AND_DIGITS docker compose -f deploy/compose.yaml up --build
# For HTTPS, point a proxy on this machine at that port, and set UNO_PUBLIC_URL.
name: together-uno

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  # Shared, so that every process finds the same generated secret key.
  volumes: [data:/data, backups:/backups]
  environment:
    DATABASE_URL: postgres://uno:${POSTGRES_PASSWORD:?choose a password}@postgres/uno
    REDIS_URL: redis://redis/0
    UNO_PUBLIC_URL: ${UNO_PUBLIC_URL:-}
    UNO_BACKUP_DIR: ${UNO_BACKUP_DIR:-/backups}
    UNO_TRUSTED_PROXIES: 172.29.84.0/24
    UNO_LOG_FORMAT: json
    # Any other setting goes here, such as UNO_PRIVATE: "true".
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web1: &web
    <<: *site
    command: serve --role web --host 0.0.0.0
    networks: { default: { aliases: [web] } }
  web2: *web
  worker:
    <<: *site
    command: serve --role worker
    deploy: { replicas: 2 }
  beat:
    <<: *site
    command: serve --role beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: uno
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U uno
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["127.0.0.1:8000:80"]
    depends_on: [web1, web2]
    volumes:
      - ./nginx/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx/together-uno.conf:/etc/nginx/conf.d/default.conf:ro
    configs:
      - { source: listen, target: /etc/nginx/uno-listen.conf }
      - { source: web, target: /etc/nginx/uno-web.conf }

configs:
  listen:
    content: |
      listen 80;
      # Only this machine can reach the port, so a proxy in front is believed about the visitor and the scheme.
      set_real_ip_from 172.29.84.0/24;
      real_ip_header X-Forwarded-For;
      if ($$http_x_forwarded_proto = https) { set $$uno_scheme https; }

      # A container that is made anew has a new address. nginx asks Docker again for a name in a variable.
      resolver 127.0.0.11 valid=1s ipv6=off;
      set $$uno_web web:8000;
      # A table's pages ask for one process. If that fails, they take any.
      if ($$arg_near ~ [13579]$$) { set $$uno_web web1:8000; }
      if ($$arg_near ~ [02468]$$) { set $$uno_web web2:8000; }
  web:
    # Unused, since a name here would be resolved only as nginx starts.
    content: server 127.0.0.1 down;

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.84.0/24 }]

volumes:
  backups:
  data:
  postgres:
