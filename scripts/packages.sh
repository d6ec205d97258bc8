# Getting programs, for the scripts beside this one to source: into .tools, or else by the system's packages.

TOOLS=$PWD/.tools
UNPACKED=$TOOLS/debian

has() { command -v "$1" >/dev/null 2>&1; }

package_manager() {
    for candidate in apt-get dnf pacman brew; do
        if has "$candidate"; then echo "$candidate" && return; fi
    done
}

# apt with lists and downloads of its own, which needs no root.
own_apt() {
    apt-get -qq -o Dir::State::Lists="$TOOLS/apt/lists" -o Dir::Cache="$TOOLS/apt" \
        -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "$@"
}

# Unpacks Debian packages, and those of their dependencies that the system lacks, into $UNPACKED.
unpack_packages() {
    has apt-get && has dpkg-deb || return
    mkdir -p "$TOOLS/apt/lists/partial" "$TOOLS/apt/archives/partial" "$UNPACKED"
    # One unreachable source fails the update, but leaves the others usable.
    [ -n "${own_lists:-}" ] || own_apt update 2>/dev/null || true
    own_lists=fresh
    own_apt install --yes --download-only --reinstall --no-install-recommends "$@" >/dev/null || return
    for archive in "$TOOLS"/apt/archives/*.deb; do
        dpkg-deb --extract "$archive" "$UNPACKED" && rm "$archive" || return
    done
}

# Puts a command in .tools/bin that runs an unpacked program with the unpacked libraries.
expose() {
    mkdir -p "$TOOLS/bin"
    rm -f "$TOOLS/bin/$1"
    cat >"$TOOLS/bin/$1" <<END
#!/bin/sh
root=\${0%/*}/../debian
for folder in "\$root"/lib/*-linux-* "\$root"/usr/lib/*-linux-* "\$root"/usr/lib/*-linux-*/pulseaudio; do
    export LD_LIBRARY_PATH="\$folder\${LD_LIBRARY_PATH:+:\$LD_LIBRARY_PATH}"
done
exec "\$root/$2" "\$@"
END
    chmod +x "$TOOLS/bin/$1"
}

from_conda_forge() {
    has micromamba || return
    if [ -d "$TOOLS/conda/conda-meta" ]; then verb=install; else verb=create; fi
    micromamba "$verb" --yes --quiet --prefix "$TOOLS/conda" --override-channels --channel conda-forge "$1" ||
        return
    shift
    mkdir -p "$TOOLS/bin"
    for name; do ln -sf "../conda/bin/$name" "$TOOLS/bin/$name"; done
}

# Whether root may be used to do what $1 says. Only a person can say yes, and CI has said it in advance.
may_be_root() {
    [ "$(id -u)" != 0 ] || return 0
    case ${CI:-} in "" | 0 | false) ;; *) return 0 ;; esac
    if ! [ -t 0 ]; then
        echo "It takes root to $1, and there is no terminal to ask on." >&2
        return 1
    fi
    printf 'Use sudo to %s? [y/N] ' "$1" >&2
    read -r answer || return
    case $answer in [yY] | [yY][eE][sS]) ;; *) return 1 ;; esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# install_packages PURPOSE PACKAGE...
install_packages() {
    purpose=$1
    shift
    case $(package_manager) in
    "") echo "There is no apt, dnf, pacman or brew here to install $* with." >&2 && return 1 ;;
    brew) brew install "$@"; return ;;
    esac
    may_be_root "install $* with $(package_manager), $purpose" || return
    case $(package_manager) in
    apt-get)
        [ -n "${system_lists:-}" ] || as_root apt-get update -qq || true
        system_lists=fresh
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
        ;;
    dnf) as_root dnf install -y "$@" ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" ;;
    esac
}
