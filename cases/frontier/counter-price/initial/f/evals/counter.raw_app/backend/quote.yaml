type: flow
path: f/post/quote
