# The system's package manager, for the scripts beside this one to source.

has() { command -v "$1" >/dev/null 2>&1; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

package_manager() {
    for candidate in apt-get dnf pacman brew; do
        if has "$candidate"; then echo "$candidate" && return; fi
    done
}

refresh_packages() {
    # One unreachable source fails the update, but leaves the others usable.
    if has apt-get; then as_root apt-get update -qq || true; fi
}

install_packages() {
    case $(package_manager) in
    apt-get) as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" ;;
    dnf) as_root dnf install -y "$@" ;;
    pacman) as_root pacman -S --needed --noconfirm "$@" ;;
    brew) brew install "$@" ;;
    *) echo "There is no apt, dnf, pacman or brew here to install $* with." >&2 && return 1 ;;
    esac
}
