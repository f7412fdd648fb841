#!/bin/sh
# Puts relentgui in this user's applications menu, and makes it open .relent files. Run it again if this folder moves.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
cp "$here/relentgui.svg" "$data/icons/hicolor/scalable/apps/"
cp "$here/relentgui.xml" "$data/mime/packages/"
{ grep -v '^Exec=' "$here/relentgui.desktop"; printf 'Exec="%s/relentgui" %%F\n' "$here"; } > "$data/applications/relentgui.desktop"
if command -v update-mime-database > /dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database > /dev/null; then update-desktop-database "$data/applications"; fi
echo "relentgui is in the applications menu."
