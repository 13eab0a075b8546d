# shellcheck shell=bash
# Sourced from the checkout's root. Sets ACBAKE_BUILD, and puts a quiet `dotnet` on PATH.
export ACBAKE_BUILD=${ACBAKE_BUILD:-$PWD/build}

if ! command -v dotnet >/dev/null; then
    export DOTNET_ROOT=$ACBAKE_BUILD/dotnet/lib/dotnet
    export PATH=$DOTNET_ROOT:$PATH
    if [[ ! -x $DOTNET_ROOT/dotnet ]]; then
        command -v micromamba >/dev/null || { echo "Install the .NET 8 SDK, or micromamba to fetch it." >&2 && exit 1; }
        micromamba create --quiet --yes --prefix "$ACBAKE_BUILD/dotnet" --channel conda-forge dotnet-sdk=8
    fi
fi

# No telemetry, no need of ICU, and no servers that stay behind.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 UseSharedCompilation=false
