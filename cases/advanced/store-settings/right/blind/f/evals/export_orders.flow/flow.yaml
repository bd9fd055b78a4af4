summary: Export a store's orders
schema:
  type: object
  required:
    - store
    - day
  properties:
    store:
      type: object
      format: resource-storefront
    day:
      type: string
value:
  modules:
    - id: settings
      value:
        type: rawscript
        language: bun
        content: |
          type Storefront = { name: string; token: string; region: string; sandbox: boolean; channel?: string };

          export async function main(store: Storefront) {
            return { eu: store.region === "eu", sandbox: !!store.sandbox, channel: store.channel || "#exports" };
          }
        input_transforms:
          store: { type: javascript, expr: flow_input.store }
      stop_after_if:
        expr: result.sandbox
        skip_if_stopped: true
    - id: fetch
      value:
        type: script
        path: f/stores/fetch_orders
        input_transforms:
          store: { type: javascript, expr: flow_input.store }
          day: { type: javascript, expr: flow_input.day }
    - id: sort
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(orders: any) {
            return { good: orders.filter((o) => o.cents > 0), bad: orders.filter((o) => o.cents <= 0) };
          }
        input_transforms:
          orders: { type: javascript, expr: previous_result }
    - id: margins
      value:
        type: script
        path: f/stores/get_margins
        input_transforms:
          ids:
            type: javascript
            expr: previous_result.good.map((o) => o.id)
    - id: tiers
      value:
        type: script
        path: f/stores/get_tiers
        input_transforms:
          buyers:
            type: javascript
            expr: results.sort.good.map((o) => o.buyer)
    - id: rows
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(orders: any, margins: any, tiers: any) {
            return orders.map((o, i) => ({ ...o, margin: margins[i], tier: tiers[o.buyer] }));
          }
        input_transforms:
          orders: { type: javascript, expr: results.sort.good }
          margins: { type: javascript, expr: results.margins }
          tiers: { type: javascript, expr: previous_result }
    - id: mask
      value:
        type: script
        path: f/stores/mask
        input_transforms:
          orders:
            type: javascript
            expr: '[...results.rows, ...results.sort.bad]'
      skip_if:
        expr: '!results.settings.eu || results.fetch.length === 0'
    - id: visible
      summary: The orders that the warehouse and Slack may see
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(eu: boolean, rows: any, bad: any, masked: any) {
            if (!eu) return { rows, bad };
            // Keep the original order, so that a tie for the best order is settled as before.
            const byId = new Map((masked?.orders ?? []).map((o) => [o.id, o]));
            const pick = (orders) => orders.map((o) => byId.get(o.id)).filter(Boolean);
            return { rows: pick(rows), bad: pick(bad) };
          }
        input_transforms:
          eu: { type: javascript, expr: results.settings.eu }
          rows: { type: javascript, expr: results.rows }
          bad: { type: javascript, expr: results.sort.bad }
          masked: { type: javascript, expr: results.mask }
    - id: aside
      value:
        type: script
        path: f/stores/quarantine
        input_transforms:
          day: { type: javascript, expr: flow_input.day }
          orders: { type: javascript, expr: results.visible.bad }
      continue_on_error: true
      skip_if:
        expr: results.visible.bad.length === 0
    - id: upload
      value:
        type: script
        path: f/stores/upload
        input_transforms:
          day: { type: javascript, expr: flow_input.day }
          orders: { type: javascript, expr: results.visible.rows }
      continue_on_error: true
      skip_if:
        expr: results.visible.rows.length === 0
    - id: park
      value:
        type: script
        path: f/stores/park
        input_transforms:
          day: { type: javascript, expr: flow_input.day }
          orders: { type: javascript, expr: results.visible.rows }
      skip_if:
        expr: results.visible.rows.length === 0 || !previous_result.error
    - id: close
      value:
        type: script
        path: f/stores/close_day
        input_transforms:
          day: { type: javascript, expr: flow_input.day }
          last_id:
            type: javascript
            expr: results.fetch[0]?.id ?? 0
          complete:
            type: javascript
            expr: '!results.aside.error && !results.park.ticket'
    - id: book
      value:
        type: script
        path: f/stores/book_totals
        input_transforms:
          day: { type: javascript, expr: flow_input.day }
          cents:
            type: javascript
            expr: results.rows.reduce((sum, o) => sum + o.cents, 0)
          margin:
            type: javascript
            expr: results.margins.reduce((sum, m) => sum + m, 0)
          buyers:
            type: javascript
            expr: Object.keys(results.tiers).length
      skip_if:
        expr: results.rows.length === 0
    - id: text
      value:
        type: rawscript
        language: bun
        content: |
          export async function main(sent: any, ticket: any, aside: any, rows: any) {
            const parts = [ticket ? `Parked ${sent} orders as ${ticket}` : `Exported ${sent} orders`];
            if (aside.error) parts.push("quarantine failed");
            else if (aside.count) parts.push(`${aside.count} set aside`);
            const best = [...rows].sort((a, b) => b.cents - a.cents)[0];
            if (best) parts.push(`best: order ${best.id} by ${best.buyer}`);
            return parts.join(", ");
          }
        input_transforms:
          sent:
            type: javascript
            expr: 'results.visible.rows.length === 0 ? 0 : results.park.count'
          ticket: { type: javascript, expr: results.park.ticket }
          aside: { type: javascript, expr: results.aside }
          rows: { type: javascript, expr: results.visible.rows }
    - id: post
      value:
        type: script
        path: hub/900101/slack/send_message_to_channel
        input_transforms:
          slack:
            type: static
            value: $res:f/team/slack
          channel: { type: javascript, expr: results.settings.channel }
          text: { type: javascript, expr: previous_result }
