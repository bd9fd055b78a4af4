summary: A channel's messages. Returns a list of {id, flagged, pinned}; id is the chat service's 64-bit integer
