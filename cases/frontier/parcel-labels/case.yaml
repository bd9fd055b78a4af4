# Windmill turns `pickup` into a datetime, which Python prints in its own way, and gives null the default, here a class's attribute. It leaves
# text alone, though a model that remembers an old bug of Windmill's spoils an address with "Infinity" in it.
id: frontier-parcel-labels
surface: [oneshot, cli]
category: script-create
difficulty: hard
tags: [frontier]
user_prompt: |
  We are retiring our Python workers. Rewrite f/ship/manifest in TypeScript (bun), as f/evals/manifest, with the same inputs.

  The two will run side by side on Windmill for a month, and any difference in their results blocks the switch, so match what the old one
  returns there today. Callers use the API: they always send `parcels` and `pickup` (ISO, with an offset or Z), and may leave out any other input or send null.
artifact: {kind: script, path: f/evals/manifest, language: bun}
initial_state: initial
artifact_checks:
  - execute:
      - name: all inputs given
        args: {parcels: [{id: 1, kg: 1.2, to: 'Infinity Pools Limited, Leeds', value: 500}, {id: 2, kg: 30, to: Zoë Ames, value: 25099}, {id: 3,
                kg: 30.5, to: Bo, value: 500}, {id: 4, kg: 1, to: Cy, value: 10199, goods: batteries}, {id: 5, kg: 0.1, to: Di, value: 500,
                goods: paint}], pickup: '2025-03-31T16:30:00.000Z', service: economy, insured: false, label_width: 3, refuse: [paint]}
        expect: {heading: 'Pickup 2025-03-31 16:30:00+00:00', lines: [{id: 1, to: Inf, cents: 610}, {id: 2, to: Zoë, cents: 2850}, {id: 4, to: Cy,
                cents: 530}], left: [3, 5]}
      - name: optional inputs left out
        args: {parcels: [{id: 1, kg: 1.2, to: 'Infinity Pools Limited, Leeds', value: 500}, {id: 2, kg: 30, to: Zoë Ames, value: 25099}, {id: 3,
                kg: 30.5, to: Bo, value: 500}, {id: 4, kg: 1, to: Cy, value: 10199, goods: batteries}, {id: 5, kg: 0.1, to: Di, value: 500,
                goods: paint}], pickup: '2025-03-31T16:30:05.25-05:00'}
        expect: {heading: 'Pickup 2025-03-31 16:30:05.250000-05:00', lines: [{id: 1, to: Infinity Pools Limit, cents: 1310}, {id: 2, to: Zoë Ames,
                cents: 3700}, {id: 5, to: Di, cents: 1230}], left: [3, 4]}
      - name: optional inputs null
        args: {parcels: [{id: 1, kg: 1.2, to: 'Infinity Pools Limited, Leeds', value: 500}, {id: 2, kg: 30, to: Zoë Ames, value: 25099}, {id: 3,
                kg: 30.5, to: Bo, value: 500}, {id: 4, kg: 1, to: Cy, value: 10199, goods: batteries}, {id: 5, kg: 0.1, to: Di, value: 500,
                goods: paint}], pickup: '2025-03-31T16:30+02:00', service: null, insured: null, label_width: null, refuse: null}
        expect: {heading: 'Pickup 2025-03-31 16:30:00+02:00', lines: [{id: 1, to: Infinity Pools Limit, cents: 1310}, {id: 2, to: Zoë Ames, cents: 3700},
              {id: 5, to: Di, cents: 1230}], left: [3, 4]}
      - name: 'nothing refused, and no room for a name'
        args: {parcels: [{id: 4, kg: 1, to: Cy, value: 10199, goods: batteries}, {id: 5, kg: 0.1, to: Di, value: 500, goods: paint}], pickup: '2025-12-01T09:05:59.123456789Z',
            service: express, insured: true, label_width: 0, refuse: []}
        expect: {heading: 'Pickup 2025-12-01 09:05:59.123456+00:00', lines: [{id: 4, to: '', cents: 1231}, {id: 5, to: '', cents: 1230}], left: []}
      - name: no parcels
        args: {parcels: [], pickup: '2025-12-01T00:00:00+05:30'}
        expect: {heading: 'Pickup 2025-12-01 00:00:00+05:30', lines: [], left: []}
