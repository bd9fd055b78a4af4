summary: Deploy a version to a tenant's server. Fails with the reason if the server refuses
schema:
  type: object
  properties:
    server: {type: object, format: resource-server}
    version: {type: string}
  required: [server, version]
value:
  modules:
    - id: install
      value:
        type: rawscript
        language: python3
        content: |
          import requests


          def main(server: dict, version: str):
              reply = requests.post(f"{server['url']}/install/{version}", headers={"authorization": server["token"]})
              if not reply.ok:
                  raise RuntimeError(reply.json()["reason"])
        input_transforms:
          server: {type: javascript, expr: flow_input.server}
          version: {type: javascript, expr: flow_input.version}
