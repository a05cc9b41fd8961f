# shellcheck shell=bash
# What the other scripts share: installing packages and building. All of it prints to standard error.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
cores=$(nproc)

# Debian's names for what the program needs, and for what its tests need besides.
program_packages=(gcc libc6-dev cmake ninja-build pkg-config libglib2.0-dev libgsl-dev libopenblas-pthread-dev
    liblapacke-dev libsleef-dev libmuparser-dev libyaml-dev libcsv-dev libarchive-dev libxxhash-dev)
test_packages=(libcmocka-dev libdsdp-dev python3-pytest dpkg-dev file git time)
# The builds of gnuplot exclude each other, so any that is there will do.
command -v gnuplot > /dev/null || program_packages+=(gnuplot-nox)

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2> /dev/null) == installed* ]]
}

# Installs those of the packages that are missing. Where it cannot, it names them and carries on, since they
# may have come some other way.
install_packages() {
    local missing=() package
    if ! command -v apt-get > /dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*"
        return
    fi
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    if [ ${#missing[@]} -gt 0 ]; then
        echo "Installing ${missing[*]}"
        as_root apt-get update -qq || true # one unreachable source need not stop the rest
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" ||
            echo "Could not install them. As root, run: apt-get install ${missing[*]}"
    fi
} >&2

# configure FOLDER [cmake options]
configure() {
    local folder=$1 generator=()
    shift
    if [ ! -e "$folder/CMakeCache.txt" ] && command -v ninja > /dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$root" -B "$folder" --log-level=WARNING "${generator[@]}" "$@"
} >&2

# Leaves the program in build/ratebench.
build_program() {
    install_packages "${program_packages[@]}"
    if [ ! -e "$root/build/cmake_install.cmake" ]; then
        configure "$root/build" -DRATEBENCH_TESTS=OFF
    fi
    cmake --build "$root/build" --parallel "$cores" --target program
} >&2

# build_all FOLDER [cmake options]
build_all() {
    install_packages "${program_packages[@]}" "${test_packages[@]}"
    configure "$@" -DRATEBENCH_TESTS=ON
    cmake --build "$1" --parallel "$cores"
} >&2

# run_tests FOLDER [ctest options]
run_tests() (
    cd "$1" && shift && ctest --parallel "$cores" --output-on-failure --no-tests=error "$@"
)
