summary: Post to a chat channel.
