version="$1"
part="${2:-patch}"

IFS=. read -r major minor patch <<<"$version"
case "$part" in
  major) echo "$((major + 1)).0.0" ;;
  minor) echo "$major.$((minor + 1)).0" ;;
  patch) echo "$major.$minor.$((patch + 1))" ;;
  *)
    echo "unknown part: $part" >&2
    exit 1
    ;;
esac
