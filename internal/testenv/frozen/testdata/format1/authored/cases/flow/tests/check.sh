test -f "$ARTIFACT_DIR/notes.txt"
