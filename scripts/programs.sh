#!/bin/sh
# Makes sure of the programs that it is given: uses those on PATH, and installs the others.
set -eu
cd "$(dirname "$0")/.."
. scripts/packages.sh
PATH=$PWD/.tools/bin:$PATH:/usr/sbin

# Some builds report no version, so try the newest syntax that the compose files use.
is_recent_compose() {
    echo 'services: {a: {image: a, env_file: [{path: absent, required: false}]}}' |
        "$@" --project-name probe --file - config --format json >/dev/null 2>&1
}

present() {
    case $1 in
    redis-server) has "${TEST_REDIS_SERVER:-redis-server}" ;;
    chromium) has chromium || has chromium-browser || has google-chrome ;;
    docker-compose) is_recent_compose docker compose || is_recent_compose docker-compose ;;
    *) has "$1" ;;
    esac
}

package_of() {
    case $(package_manager):$1 in
    apt-get:redis-server) echo redis-server ;;
    dnf:redis-server | pacman:redis-server | brew:redis-server) echo redis ;;
    brew:node | brew:npm) echo node ;;
    *:node) echo nodejs ;;
    *) echo "$1" ;;
    esac
}

install_compose() {
    if ! has apt-get; then
        install_packages docker-compose
        return
    fi
    # Debian 12's docker-compose is version 1, which cannot read the files.
    for package in docker-compose-plugin docker-compose-v2 docker-compose; do
        if apt-cache policy "$package" | grep -Eq '^  [^ ]+: [2-9]\.'; then
            install_packages "$package"
            return
        fi
    done
    has micromamba && micromamba create --yes --quiet --prefix "$PWD/.tools" --channel conda-forge docker-compose
}

install() {
    if [ "$1" = docker-compose ]; then
        install_compose
        return
    fi
    install_packages "$(package_of "$1")" || return
    # apt starts the servers that it installs, and at every boot. The tests start their own.
    case $(package_manager):$1 in
    apt-get:redis-server | apt-get:nginx | apt-get:caddy)
        if [ -d /run/systemd/system ]; then as_root systemctl disable --now "$1"; fi
        ;;
    esac
}

refreshed=
for program; do
    if present "$program"; then continue; fi
    echo "$program is not installed. Installing it."
    [ -n "$refreshed" ] || refresh_packages
    refreshed=yes
    install "$program" || true
    if present "$program"; then continue; fi
    case ${CI:+ci}:$program in
    :nginx | :caddy | :docker-compose) echo "Could not install $program, so its tests will be skipped." >&2 ;;
    *) echo "Could not install $program. Put it on PATH, and run this again." >&2 && exit 1 ;;
    esac
done
