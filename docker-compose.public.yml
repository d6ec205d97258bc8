# On top of docker-compose.yml: two nodes behind Caddy, at https://$MINERACE_DOMAIN. See docs/self-hosting.md.
# The nodes are services of their own, because Compose replaces all replicas of one service at the same time.
services:
  minerace:
    ports: !reset []
    environment: &behind-caddy
      MINERACE_PORT: 8765
      MINERACE_PUBLIC_URL: https://${MINERACE_DOMAIN:?set it in .env to this server's name, such as mines.example.org}
      # Docker picks Caddy's address from these ranges. With no port published, no stranger can reach a node.
      MINERACE_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7

  minerace-2:
    extends:
      file: docker-compose.yml
      service: minerace
    ports: !reset []
    environment: *behind-caddy

  caddy:
    image: caddy:2.10-alpine
    ports:
      - 80:80
      - 443:443
    environment:
      MINERACE_DOMAIN:
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  certificates:
