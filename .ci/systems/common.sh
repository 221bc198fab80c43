# Each system's script starts with this. It goes to a scratch folder, clones the last commit and builds its wheel.
# To keep the compiled games between tries, name a folder for them in PARKBENCH_CACHE.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
PARKBENCH_CACHE=$(realpath -m "${PARKBENCH_CACHE:-$scratch/cache}")
export PARKBENCH_CACHE
unset PYTHONPATH
cd "$scratch"

remove_scratch() {
    chmod -R u+w "$scratch"
    rm -rf "$scratch"
}
trap remove_scratch EXIT

need_debian_packages() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    [ "$(id -u)" = 0 ] || apt=(sudo -n "${apt[@]}")
    dpkg --status "$@" >/dev/null 2>&1 || { "${apt[@]}" update && "${apt[@]}" install -y --no-install-recommends "$@"; }
}

# Puts conda-forge's Python into the folder python/: fetch_python PLATFORM VERSION
fetch_python() {
    if ! command -v micromamba >/dev/null; then
        echo "Install micromamba, which fetches the Python for $1 from conda-forge." >&2
        exit 1
    fi
    micromamba create --quiet --yes --prefix "$scratch/python" --platform "$1" \
        --override-channels --channel conda-forge "python=$2"
}

python3 -m venv tools
tools/bin/python -m pip install --quiet --disable-pip-version-check "uv>=0.9,<1"
uv=$scratch/tools/bin/uv
git clone --quiet "$checkout" source
"$uv" build --quiet --wheel --out-dir wheels source
wheel=$(echo wheels/*.whl)

# The trial gets the benchmarks without the source, so that it can import only the installed Parkbench.
cp -r source/benchmarks source/configs source/.ci/systems/trial.py .
