type: flow
path: f/release/deploy
fields:
  server: {type: user, allowUserResources: true}
