import React, { useCallback, useEffect, useRef, useState } from 'react';
import { backend } from './wmill';

type Site = 'porto' | 'lyon';
type Product = { sku: string; pack_size: number; units: number };
type Difference = { sku: string; delta: number };
type SiteState = {
  products: Product[] | null;
  counts: Record<string, string>;
  failures: { sku: string; reason: string }[];
  loading: boolean;
  loadError: string | null;
  sending: boolean;
};

const EMPTY: SiteState = {
  products: null,
  counts: {},
  failures: [],
  loading: true,
  loadError: null,
  sending: false,
};

function errorMessage(e: any): string {
  return String((typeof e === 'string' ? e : e?.message) || 'Unknown error');
}

// null means not counted; 0 is a real count.
function parsePacks(text: string | undefined): number | null {
  if (!text) return null;
  const packs = Number(text);
  return Number.isFinite(packs) && packs >= 0 ? packs : null;
}

function findDifferences({ products, counts }: SiteState): Difference[] {
  const differences: Difference[] = [];
  for (const p of products ?? []) {
    const packs = parsePacks(counts[p.sku]);
    if (packs === null) continue;
    // Drop floating-point noise first, so that 1.005 * 100 rounds as 100.5.
    const units = Math.round(Number((packs * p.pack_size).toPrecision(15)));
    if (units !== p.units) differences.push({ sku: p.sku, delta: units - p.units });
  }
  return differences;
}

export default function App() {
  const [site, setSite] = useState<Site>('porto');
  const [view, setView] = useState<'count' | 'review'>('count');
  const [sites, setSites] = useState<Record<Site, SiteState>>({ porto: EMPTY, lyon: EMPTY });
  const latestLoad = useRef({ porto: 0, lyon: 0 });

  const update = useCallback((target: Site, change: (s: SiteState) => Partial<SiteState>) => {
    setSites((all) => ({ ...all, [target]: { ...all[target], ...change(all[target]) } }));
  }, []);

  const load = useCallback(
    async (target: Site) => {
      const id = ++latestLoad.current[target];
      update(target, () => ({ loading: true, loadError: null }));
      let outcome: Partial<SiteState>;
      try {
        const products = await backend.listProducts({ site: target });
        if (!Array.isArray(products)) throw new Error('Unexpected response');
        outcome = { products };
      } catch (e) {
        outcome = { loadError: errorMessage(e) };
      }
      if (id === latestLoad.current[target]) update(target, () => ({ ...outcome, loading: false }));
    },
    [update]
  );

  useEffect(() => {
    load(site);
  }, [site, load]);

  const current = sites[site];
  const differences = findDifferences(current);
  const canSend = differences.length > 0 && !current.sending && !current.loading && !current.loadError;

  function setCount(sku: string, text: string) {
    update(site, (s) => ({ counts: { ...s.counts, [sku]: text } }));
  }

  async function send() {
    if (!canSend) return;
    // The batch stays with this site even if the user switches meanwhile.
    const target = site;
    update(target, () => ({ sending: true, failures: [] }));
    for (const { sku, delta } of differences) {
      try {
        const result: any = await backend.adjust({ site: target, sku, delta });
        if (!result?.ok) throw new Error(result?.reason || 'The books refused the adjustment');
        update(target, (s) => ({ counts: { ...s.counts, [sku]: '' } }));
      } catch (e) {
        const reason = errorMessage(e);
        update(target, (s) => ({ failures: [...s.failures, { sku, reason }] }));
      }
    }
    // Later counts must be compared with the adjusted books.
    load(target);
    update(target, () => ({ sending: false }));
  }

  return (
    <main>
      <header>
        <label htmlFor="site">Site</label>
        <select id="site" value={site} onChange={(e) => setSite(e.target.value as Site)}>
          <option value="porto">Porto</option>
          <option value="lyon">Lyon</option>
        </select>
        <button type="button" aria-pressed={view === 'count'} onClick={() => setView('count')}>
          Count
        </button>
        <button type="button" aria-pressed={view === 'review'} onClick={() => setView('review')}>
          Review
        </button>
      </header>

      {current.loadError && (
        <p role="alert" className="error">
          Could not load the products: {current.loadError}{' '}
          <button type="button" onClick={() => load(site)}>
            Retry
          </button>
        </p>
      )}
      {current.loading && !current.products && <p className="muted">Loading…</p>}

      {view === 'count' && current.products && (
        <section>
          <p className="muted">
            {current.products.length > 0
              ? 'Enter the packs on the shelf. Leave a field empty to skip that product.'
              : 'There are no products here.'}
          </p>
          {current.products.map(({ sku }, i) => {
            const text = current.counts[sku] ?? '';
            const invalid = text !== '' && parsePacks(text) === null;
            return (
              <div className="field" key={`${site}/${sku}`}>
                <label htmlFor={`packs-${i}`}>{sku}</label>
                <input
                  id={`packs-${i}`}
                  type="number"
                  inputMode="decimal"
                  min="0"
                  step="any"
                  value={text}
                  disabled={current.sending}
                  aria-invalid={invalid}
                  onChange={(e) => setCount(sku, e.target.value)}
                />
                {invalid && <span className="error">Must be zero or more</span>}
              </div>
            );
          })}
        </section>
      )}

      {view === 'review' && (
        <section>
          {differences.length > 0 ? (
            <ul>
              {differences.map(({ sku, delta }) => (
                <li key={sku}>{`${sku}: ${delta > 0 ? '+' : ''}${delta}`}</li>
              ))}
            </ul>
          ) : (
            current.products && <p>No differences</p>
          )}
          <button type="button" className="primary" disabled={!canSend} onClick={send}>
            Send
          </button>
          {current.sending && (
            <p role="status" className="muted">
              Adjusting the books…
            </p>
          )}
          {current.failures.map(({ sku, reason }) => (
            <div role="alert" className="failure" key={sku}>
              <div className="error">{`Failed: ${sku}`}</div>{' '}
              <div className="muted">{reason}</div>
            </div>
          ))}
        </section>
      )}
    </main>
  );
}
