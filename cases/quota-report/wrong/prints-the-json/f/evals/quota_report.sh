used_gb="$1"
quota_gb="$2"

free=$((quota_gb - used_gb))
over=false
if ((free < 0)); then
  free=0
  over=true
fi
printf '{"free_gb": %d, "over_quota": %s}\n' "$free" "$over"
