export async function preprocessor(event: any) {
  const body = event.body ?? {};

  // A till: pass its fields on as they are, without adding defaults.
  if (body.type === undefined) return body;

  if (body.live !== true || !["order.paid", "order.refunded"].includes(body.type)) {
    return { shop_ignored: true };
  }

  const data = body.data;
  const currency = data.currency.toUpperCase();
  const toUnits = (value: string) =>
    Math.round(Number(value) * (currency === "JPY" ? 1 : 100));

  const sale = `web-${data.number}`;
  const total = toUnits(data.total);
  const email = data.buyer?.email;
  // The form's defaults are not applied to webhook calls, so they are set here.
  const common = { currency, ledger: "main", ...(email ? { email } : {}) };

  if (body.type === "order.paid") {
    return { ...common, reference: sale, amount: total, receipt: true };
  }

  const refunds: number[] = data.refunds.map(toUnits);
  const latest = refunds[refunds.length - 1];
  const after = total - refunds.reduce((sum, refund) => sum + refund, 0);
  return {
    ...common,
    reference: `${sale}-r${refunds.length}`,
    amount: -latest,
    receipt: false,
    // What is left of the order before and after this refund.
    shop_refund: { sale, before: after + latest, after },
  };
}
