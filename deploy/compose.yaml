# The whole production stack on one machine: see docs/deployment.md. Only nginx is published.
name: wenban

x-wenban: &wenban
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  tmpfs: [/tmp]
  env_file:
    - path: settings.env
      required: false
  environment:
    WENBAN_PUBLIC_URL: ${PUBLIC_URL:?Copy example.env to .env, and fill it in}
    WENBAN_TRUSTED_PROXIES: &nginx-address 172.30.57.2
    WENBAN_SHARED: /srv/wenban
    WENBAN_OWN_WORKER: "off"
    WENBAN_DATABASE_URL: postgresql://wenban:${POSTGRES_PASSWORD:?}@postgres/wenban
    WENBAN_REDIS_URL: redis://:${REDIS_PASSWORD:?}@redis/0
    WENBAN_NEO4J_URL: bolt://neo4j:${NEO4J_PASSWORD:?}@neo4j:7687
  # Answers go on without Redis and Neo4j, so nothing waits for them.
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}
    neo4j: {condition: service_started}

services:
  web:
    <<: *wenban
    image: wenban
    build: {context: .., dockerfile: deploy/Dockerfile, target: web}
    command: [serve, --host, 0.0.0.0, --workers, "${WEB_PROCESSES:-2}"]
    volumes: [web-home:/var/lib/wenban, shared:/srv/wenban, backups:/backups]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 15s
      start_period: 3m

  worker:
    <<: *wenban
    image: wenban-train
    build: {context: .., dockerfile: deploy/Dockerfile, target: train}
    command: [worker]
    # Training takes only what the chat leaves.
    cpu_shares: 32
    volumes: [worker-home:/var/lib/wenban, shared:/srv/wenban]

  nginx:
    image: nginx:1.28
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    networks:
      default: {ipv4_address: *nginx-address}
    volumes:
      - ./nginx/wenban.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/nginx/tls:ro
    configs:
      - {source: upstream, target: /etc/nginx/conf.d/upstream.conf}
      - {source: nginx, target: /etc/nginx/nginx.conf}
    depends_on:
      web: {condition: service_healthy, restart: true}

  postgres:
    image: postgres:15
    restart: unless-stopped
    # By default it logs a failing statement and row, citizens' words included.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: wenban
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wenban]
      interval: 5s
      start_period: 1m

  # Neither holds anything that the database cannot give back.
  redis:
    image: redis:7.0
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?}"]

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?}
      NEO4J_dbms_usage__report_enabled: "false"
    volumes: [neo4j:/data]

configs:
  upstream:
    content: "upstream wenban { server web:8000; keepalive 32; keepalive_timeout 4s; }"
  # The image's own allows some 500 sockets to a process.
  nginx:
    content: |
      user nginx;
      worker_processes auto;
      worker_rlimit_nofile 32768;
      events { worker_connections 16384; }
      http { include /etc/nginx/conf.d/*.conf; }

networks:
  default:
    ipam:
      config: [{subnet: 172.30.57.0/24, ip_range: 172.30.57.128/25}]

volumes: {backups: {}, neo4j: {}, postgres: {}, shared: {}, web-home: {}, worker-home: {}}
