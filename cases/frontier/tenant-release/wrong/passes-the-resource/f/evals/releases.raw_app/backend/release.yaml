type: flow
path: f/release/deploy
