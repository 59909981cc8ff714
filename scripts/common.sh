# Shared by scripts/run, scripts/test and .ci/run. Progress goes to standard error, which keeps --json output clean.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

app_packages=(
  g++ cmake ninja-build pkg-config
  ocl-icd-opencl-dev opencl-clhpp-headers pocl-opencl-icd
  qt6-base-dev qt6-charts-dev libqt6opengl6-dev qt6-svg-dev qt6-qpa-plugins qt6-wayland libgl1-mesa-dri ffmpeg
  libassimp-dev librsvg2-dev libzstd-dev qt6-image-formats-plugins
  libimgui-dev libstb-dev fonts-dejavu-core
  libcli11-dev libfmt-dev libglm-dev libmuparser-dev libtomlplusplus-dev nlohmann-json3-dev
)
test_packages=(libgmock-dev libgtest-dev librapidcheck-dev locales mesa-opencl-icd oclgrind python3-vtk9 weston xauth xdotool xvfb)

install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed for you. The build needs your system's versions of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}" >&2
}

# configure FOLDER [CMAKE OPTIONS]
configure() {
  cmake -S "$root" -B "$root/$1" -G Ninja --log-level=WARNING "${@:2}" >&2
}

# build FOLDER [TARGETS]
build() {
  ninja -C "$root/$1" -j "$(nproc)" "${@:2}" >&2
}
