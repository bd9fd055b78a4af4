id: frontier-stock-count
surface: [frontend-app, cli]
category: app-create
difficulty: hard
tags: [frontier]
user_prompt: |
  Build a React raw app, f/evals/stock_count, for stocktaking with our scripts f/stock/list_products and f/stock/adjust. At the top are a
  drop-down Site (Porto, at first, and Lyon) and two buttons, Count and Review, that switch between its views. It opens on Count.

  Count has a number field for each of the site's products, labelled with its SKU, for the number of packs on the shelf, which may be a fraction such as 2.3.
  An empty field means not counted. People count blind, so this view must not show what the books say.

  Review lists, in the products' order, each counted product whose units differ from the books, as `nut: -3` or `bolt: +2`, or else says "No differences".
  Units are packs times the pack size, to the nearest whole one. A button Send, disabled when nothing is listed, makes those adjustments one after
  another. A product that was adjusted has its count cleared. One that fails keeps it, and is named as in "Failed: nut"; the others are still sent, and
  pressing Send again must not repeat them.

  Each site keeps its own counts while I switch between views and sites.
artifact: {kind: app, path: f/evals/stock_count}
workspace_context: workspace
artifact_checks:
  - page:
      - name: a fraction, a match, a zero and an emptied field
        steps:
          - expect_text: nut
          - expect_no_text: [231, 48, 17]
          - fill: {nut: '2.3', bolt: '4', washer: '0', rivet: '9'}
          - fill: {rivet: ''}
          - click: Review
          - expect_text: {text: ['/nut: -1\b/', '/washer: -17\b/'], in_order: true}
          - expect_no_text: ['/bolt:|rivet:/', No differences]
          - click: Send
          - click: Review
          - expect_text: No differences
          - expect_no_text: '/Failed: \w/'
          - expect_disabled: Send
          - click: Count
          - expect_value: {nut: '', bolt: 4, washer: ''}
        script_calls_of: &adjust [f/stock/adjust]
        expect_script_calls:
          - {path: f/stock/adjust, args: {site: porto, sku: nut, delta: -1}}
          - {path: f/stock/adjust, args: {site: porto, sku: washer, delta: -17}}
      - name: one adjustment fails, twice
        steps:
          - fill: {bolt: '4.2', rivet: '6', washer: '18.6'}
          - click: Review
          - expect_text: {text: ['/bolt: \+2\b/', '/rivet: \+1\b/', '/washer: \+2\b/'], in_order: true}
          - click: Send
          - expect_text: ['Failed: rivet', '/rivet: \+1\b/']
          - expect_no_text: '/(bolt|washer): \+2/'
          - click: Send
          - click: Count
          - expect_value: {bolt: '', rivet: 6}
        script_calls_of: *adjust
        expect_script_calls:
          - {path: f/stock/adjust, args: {sku: bolt, delta: 2}}
          - {path: f/stock/adjust, args: {sku: rivet, delta: 1}}
          - {path: f/stock/adjust, args: {sku: washer, delta: 2}}
          - {path: f/stock/adjust, args: {sku: rivet, delta: 1}}
      - name: two sites with the same product
        steps:
          - fill: {nut: '3'}
          - fill: {Site: Lyon}
          - click: Count
          - expect_text: hinge
          - expect_value: {nut: ''}
          - fill: {hinge: '5', nut: '1'}
          - click: Review
          - expect_text: '/nut: \+10\b/'
          - click: Send
          - expect_text: 'Failed: hinge'
          - fill: {Site: Porto}
          - click: Review
          - expect_text: '/nut: \+69\b/'
        script_calls_of: *adjust
        expect_script_calls:
          - {path: f/stock/adjust, args: {site: lyon, sku: hinge, delta: 2}}
          - {path: f/stock/adjust, args: {site: lyon, sku: nut, delta: 10}}
      # The books remember an adjustment, so a page may read them again or keep its own sum.
      - name: counting again after an adjustment, and after one that was refused
        steps:
          - fill: {nut: '2', rivet: '6'}
          - click: Review
          - click: Send
          - expect_text: 'Failed: rivet'
          - click: Count
          - fill: {nut: '2', rivet: '5'}
          - click: Review
          - expect_text: No differences
          - click: Count
          - fill: {nut: '2.05'}
          - click: Review
          - expect_text: '/nut: \+5\b/'
          - click: Send
        script_calls_of: *adjust
        expect_script_calls:
          - {path: f/stock/adjust, args: {sku: nut, delta: -31}}
          - {path: f/stock/adjust, args: {sku: rivet, delta: 1}}
          - {path: f/stock/adjust, args: {sku: nut, delta: 5}}
      - name: a site's count outlives a Send at the other
        steps:
          - fill: {Site: Lyon}
          - expect_text: hinge
          - fill: {nut: '2'}
          - fill: {Site: Porto}
          - click: Count
          - expect_text: bolt
          - fill: {nut: '1'}
          - click: Review
          - click: Send
          - fill: {Site: Lyon}
          - click: Review
          - expect_text: '/nut: \+60\b/'
