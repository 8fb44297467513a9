#!/usr/bin/env bash
# Cross-builds the server and its tests for Windows, and runs them under Wine.
# Usage: scripts/test-windows.sh CHROOT
# It needs root, ../shared and Debian's binutils-mingw-w64-x86-64. A missing CHROOT is made, with apt-get.
set -euo pipefail
chroot=$(realpath -m "${1:?name the folder of the chroot that has Wine}")
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

packages=(env env/child handler server cmd/viewimage-server cmd/viewimage-server/internal/config)
# These policy and path tests must pass, so that no build tag or skip can leave them out unnoticed.
required=(TestNoSpellingPassesOnWindows TestNoSpellingPassesOnAWindowsRemote TestUnclearRuleRefusesReads
  TestWindowsForm TestWindowsRootsIgnoreOnlyCase TestWindowsSpellings TestLocalPathsAsPeopleGiveThem)

# The tests read fixtures and the manual.
mkdir "$work"/{repo,bin,planted}
git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$work/repo"

# This is a plain build, without the tag nodynamic, as `go install` makes it.
export GOOS=windows GOARCH=amd64 CGO_ENABLED=0
go build -o "$work/bin/" ./cmd/viewimage-server
go test -c -vet=off -o "$work/bin/" "${packages[@]/#/./}"

# A library that makes the folder "loaded" as soon as a program loads it.
(
  cd "$work"
  printf 'LIBRARY kernel32.dll\nEXPORTS\nCreateDirectoryA\n' >kernel32.def
  x86_64-w64-mingw32-dlltool -d kernel32.def -l kernel32.a
  x86_64-w64-mingw32-as -o marker.o <<'END'
  .globl DllMain
DllMain:
  sub $40, %rsp
  lea name(%rip), %rcx
  xor %edx, %edx
  call CreateDirectoryA
  mov $1, %eax
  add $40, %rsp
  ret
name:
  .asciz "loaded"
END
  x86_64-w64-mingw32-ld --shared -e DllMain -o planted/libheif.dll marker.o kernel32.a
  cp planted/libheif.dll planted/libavif.dll
)
cp ../shared/corpus/heic/arrow.heic "$work/planted/a.heic"
cp testdata/quarters.avif "$work/planted/a.avif"
cp testdata/pages.pdf "$work/planted/a.pdf"

cat >"$work/run.sh" <<'END'
trap 'wineserver -k' EXIT
fail() { echo "--- FAIL: $1"; status=1; }
status=0
# Debian's server ends with each last program, and may then cut off the next one as it starts.
mkdir -p ~/.wine
wineserver -p
cd /w/planted
wine regsvr32 /s libheif.dll
rmdir loaded || fail "the planted library leaves no mark, so it proves nothing"
for file in a.heic a.avif a.pdf; do
  wine /w/bin/viewimage-server.exe view $file 2>&1 | tee /w/view.log
  grep -q 'sent: image/' /w/view.log || fail "$file was not shown"
done
[ ! -e loaded ] || fail "a library was loaded from the working folder"

export VIEWIMAGE_TEST_BINARY='Z:\w\bin\viewimage-server.exe'
for package; do
  cd "/w/repo/$package"
  if wine "/w/bin/${package##*/}.test.exe" -test.short -test.v -test.timeout 10m; then
    echo "ok $package"
  else
    fail "$package"
  fi
done
exit $status
END
# in_wine looks at this link from outside the chroot, where an absolute one dangles, and would make the chroot again.
[ ! -e "$chroot/usr/bin/wine-stable" ] || ln -sf wine-stable "$chroot/usr/bin/wine"
# Wine cannot give a Windows program every kind of Unix file as a standard stream, but pipes work.
if ! : | ../shared/tools/in_wine "$chroot" "$work" sh /w/run.sh "${packages[@]}" 2>&1 | cat >"$work/log"; then
  grep -avE '^\s*(=== |--- (PASS|SKIP))' "$work/log"
  exit 1
fi
grep -aE '^ok |sent: ' "$work/log"
for name in "${required[@]}"; do
  if ! grep -a "^--- PASS: $name " "$work/log"; then
    echo "$name did not run" >&2
    exit 1
  fi
done
echo "$(grep -ac '^--- PASS' "$work/log") tests passed, and $(grep -ac '^--- SKIP' "$work/log") were skipped"
