#!/bin/sh
# Adds the app in this folder to your own applications menu, and makes it open .likelihood and
# .handin files. Run it again after moving the folder, or with --remove to undo it.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/@ID@.desktop
type=$data/mime/packages/@ID@.xml

if [ "${1:-}" = --remove ]; then
  rm -f "$entry" "$type"
else
  mkdir -p "$(dirname "$entry")" "$(dirname "$type")"
  # Exec has its own rules for quotes, backslashes and percent signs.
  quoted=$(printf '%s' "$here" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
  cat >"$entry" <<END
[Desktop Entry]
Type=Application
Name=@NAME@
Name[ko]=가능도 실험실
Comment=Live experiments on maximum likelihood and EM
Comment[ko]=최대가능도법과 EM 알고리즘 실험
Exec="$quoted/likelihoodlab" %f
Icon=$here/icon.png
Categories=Education;Math;
MimeType=application/x-likelihood;
END
  cat >"$type" <<END
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-likelihood">
    <comment>@NAME@ file</comment>
    <comment xml:lang="ko">가능도 실험실 파일</comment>
    <glob pattern="*.likelihood"/>
    <glob pattern="*.handin"/>
  </mime-type>
</mime-info>
END
fi
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
