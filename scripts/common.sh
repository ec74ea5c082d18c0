# shellcheck shell=bash disable=SC2034
# Shared by the scripts. Nothing here reads standard input or writes to standard output.
set -euo pipefail

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$root/build
# The wheel's build then finds the objects of the tests' build in ccache.
export CCACHE_BASEDIR=$root

# Their names on Debian and Ubuntu.
product_packages=(
  g++ clang cmake ninja-build pkg-config
  ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd libclfft-dev libxxhash-dev
  libsndfile1-dev libflac-dev libmpg123-dev libavformat-dev libmp3lame-dev portaudio19-dev
  libpulse-dev libcli11-dev libfmt-dev nlohmann-json3-dev vamp-plugin-sdk
)
test_packages=(
  catch2 ffmpeg mkvtoolnix python3-venv make dpkg-dev file locales
  pulseaudio pulseaudio-utils libasound2-plugins tmux chordii git poppler-utils
  python3-dev ccache vamp-examples raptor2-utils iproute2
)

say() { echo "chordcl: $*" >&2; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) || {
    printf '%s\n' "$output" >&2
    return 1
  }
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    [[ -e $build/chordcl ]] || say "no apt-get here; install the equivalents of: $*"
    return
  fi
  # Names that an installed package provides count too.
  local installed package missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' | grep ^installed | tr , ' ')
  for package; do
    [[ $installed == *" $package "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "installing ${missing[*]}"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  # One unreachable third-party source fails the update, and need not stop the installation.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" install --yes --no-install-recommends --no-remove "${missing[@]}"
}

# Installs those of the packages that this release offers.
install_optional_packages() {
  local package offered=()
  for package; do
    [[ $(LC_ALL=C apt-cache policy "$package" 2>/dev/null) != *'Candidate: '[0-9]* ]] || offered+=("$package")
  done
  ((${#offered[@]} == 0)) || install_packages "${offered[@]}"
}

# Installs the given requirements files into .venv, unless that was done since they last changed.
install_python_packages() {
  local venv=$root/.venv file
  [[ -x $venv/bin/pip ]] || quietly python3 -m venv "$venv"
  for file; do
    cmp -s "$file" "$venv/${file##*/}" && continue
    say "installing the Python packages of ${file##*/}"
    quietly "$venv/bin/pip" install --no-compile --requirement "$file"
    cp "$file" "$venv/"
  done
}

install_test_tools() {
  install_packages "${product_packages[@]}" "${test_packages[@]}"
  # Ubuntu has it only as a snap. Without a browser, the tests of the page skip.
  install_optional_packages chromium
  install_python_packages "$root/tests/requirements.txt"
}

# configure FOLDER [CMAKE OPTION...]
configure() {
  CMAKE_GENERATOR=Ninja quietly cmake -S "$root" -B "$1" -DCMAKE_UNITY_BUILD=ON "${@:2}"
}

# compile FOLDER [BUILD OPTION...]
compile() {
  quietly flock "$1" cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "${@:2}"
}
