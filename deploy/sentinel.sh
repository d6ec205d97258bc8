#!/bin/sh
# Starts one container of docker-compose.sentinel.yml: sentinel.sh redis|sentinel OWN_NAME FIRST_PRIMARY
#
# A failover is recorded in each process's configuration file. So that file is written once, into the volume,
# and a container that restarts comes back in the role that it last had. Everyone goes by host name, because
# a container's address changes.
set -eu
role=$1 name=$2 first_primary=$3
config=$PWD/$role.conf

redis_settings() {
  echo "appendonly yes"
  echo "appendfsync everysec"
  echo "maxmemory-policy noeviction"
  echo "repl-diskless-sync-delay 0"
  echo "replica-announce-ip $name"
  [ "$name" = "$first_primary" ] || echo "replicaof $first_primary 6379"
}

sentinel_settings() {
  echo "sentinel resolve-hostnames yes"
  echo "sentinel announce-hostnames yes"
  echo "sentinel announce-ip $name"
  echo "sentinel monitor minerace $first_primary 6379 2"
  echo "sentinel down-after-milliseconds minerace 2000"
  echo "sentinel failover-timeout minerace 10000"
}

if [ ! -s "$config" ]; then
  { echo "protected-mode no"; "${role}_settings"; } >"$config"
fi
[ "$role" = redis ] || exec redis-server "$config" --sentinel
exec redis-server "$config"
