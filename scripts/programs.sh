#!/bin/sh
# Makes sure of the programs that it is given. It uses those on PATH, and puts the others in .tools.
# What cannot live there is installed on the system, with leave.
# After --optional, a program may stay missing, except in CI.
set -eu
cd "$(dirname "$0")/.."
. scripts/packages.sh
PATH=$TOOLS/bin:$PATH:/usr/sbin

# Some builds report no version, so try the newest syntax that the compose files use.
is_recent_compose() {
    echo 'services: {a: {image: a, env_file: [{path: absent, required: false}]}}' |
        "$@" --project-name probe --file - config --format json >/dev/null 2>&1
}

runs() { "$@" >/dev/null 2>&1; }

present() {
    case $1 in
    redis-server) runs "${TEST_REDIS_SERVER:-redis-server}" --version ;;
    chromium) runs chromium --version || runs chromium-browser --version || runs google-chrome --version ;;
    docker-compose) is_recent_compose docker compose || is_recent_compose docker-compose ;;
    nginx) runs nginx -v ;;
    node-22-or-newer) runs node --eval 'process.exit(parseInt(process.versions.node) < 22 ? 1 : 0)' ;;
    *) has "$1" ;;
    esac
}

from_debian() {
    case $1 in
    redis-server) unpack_packages redis-server redis-tools && expose redis-server usr/bin/redis-server ;;
    redis-cli) unpack_packages redis-tools && expose redis-cli usr/bin/redis-cli ;;
    nginx) unpack_packages nginx && expose nginx usr/sbin/nginx ;;
    caddy | openssl) unpack_packages "$1" && expose "$1" "usr/bin/$1" ;;
    # It finds fonts only where the system has set them up.
    chromium)
        [ -f /etc/fonts/fonts.conf ] && unpack_packages chromium chromium-common &&
            expose chromium usr/lib/chromium/chromium
        ;;
    *) return 1 ;;
    esac
}

from_conda() {
    case $1 in
    node | npm | node-22-or-newer) from_conda_forge nodejs=24 node npm npx ;;
    redis-cli) from_conda_forge redis-server redis-cli ;;
    redis-server | docker-compose | geckodriver) from_conda_forge "$1" "$1" ;;
    *) return 1 ;;
    esac
}

package_of() {
    case $(package_manager):$1 in
    apt-get:docker-compose)
        # Debian 12's docker-compose is version 1, which cannot read the files.
        for package in docker-compose-plugin docker-compose-v2 docker-compose; do
            if apt-cache policy "$package" | grep -Eq '^  [^ ]+: [2-9]\.'; then echo "$package" && return; fi
        done
        ;;
    apt-get:geckodriver | apt-get:node-22-or-newer) ;;
    apt-get:WebKitWebDriver) echo webkit2gtk-driver ;;
    apt-get:redis-cli) echo redis-tools ;;
    apt-get:Xvfb) echo xvfb ;;
    dnf:redis-* | pacman:redis-* | brew:redis-*) echo redis ;;
    brew:node* | brew:npm) echo node ;;
    *:node*) echo nodejs ;;
    *) echo "$1" ;;
    esac
}

from_system() {
    package=$(package_of "$1")
    [ -n "$package" ] || return
    # apt starts the servers that it installs, and at every boot. The tests start their own.
    case $(package_manager):$1 in
    apt-get:redis-server | apt-get:nginx | apt-get:caddy)
        install_packages "for the tests, and turn its service off" "$package" || return
        if [ -d /run/systemd/system ]; then as_root systemctl disable --now "$1"; fi
        ;;
    *) install_packages "for the tests and checks" "$package" ;;
    esac
}

obtain() {
    for source in from_debian from_conda from_system; do
        if "$source" "$1" && hash -r && present "$1"; then return; fi
        # One that does not run must not hide the next.
        rm -f "$TOOLS/bin/$1"
    done
    return 1
}

optional=
for program; do
    if [ "$program" = --optional ]; then optional=yes && continue; fi
    if present "$program"; then continue; fi
    echo "Getting $program"
    if obtain "$program"; then continue; fi
    if [ -z "$optional" ] || [ -n "${CI:-}" ]; then
        echo "Could not get $program. Put it on PATH, and run this again." >&2
        exit 1
    fi
    echo "Could not get $program, so its tests will be skipped." >&2
done
