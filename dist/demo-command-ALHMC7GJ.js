import{run}from"./chunk-VWKF473V.js";import"./chunk-JLOAZQGP.js";import"./chunk-FBMW5FUY.js";import"./chunk-IDKFKHIT.js";import{Git}from"./chunk-5UB3XWLU.js";import"./chunk-C2VYWB2B.js";import"./chunk-URE7IEYO.js";import{mkdtemp,rm}from"node:fs/promises";import{tmpdir}from"node:os";import{join}from"node:path";var IDENTITY="Faultline demo <demo@faultline.invalid>",NO_USER_SETTINGS={GIT_CONFIG_GLOBAL:"/dev/null",GIT_CONFIG_NOSYSTEM:"1"};async function withSampleRepository(commits,use){let folder=await mkdtemp(join(tmpdir(),"faultline-demo-"));try{let git=new Git(folder,NO_USER_SETTINGS);return await git.run(["init","--quiet","--object-format=sha1"]),await git.run(["fast-import","--quiet"],{input:commits.map(importCommand).join("")}),await use(folder)}finally{await rm(folder,{recursive:!0,force:!0})}}function importCommand({
branch,message,date,files},index){let data=text=>`data ${Buffer.byteLength(text)}
${text}`;return`${[`commit refs/heads/${branch}`,`mark :${index+1}`,`committer ${IDENTITY} ${Date.parse(date)/1e3} +0000`,data(message)+(index>0?`
from :${index}`:""),...Object.entries(files).flatMap(([path,text])=>[`M 100644 inline ${path}`,data(text)])].join(`
`)}

`}var start_default={"db/migrations/001_customers.sql":`CREATE TABLE customers (
  id text PRIMARY KEY,
  name text NOT NULL,
  country text NOT NULL,
  tax_rate numeric NOT NULL
);
`,"docs/adr/0001-round-once.md":`---
status: accepted
symbols: ["priceOrder"]
---

# Round money once per order

## Context

Rounding each line made invoices differ from card statements by a cent or two.

## Decision

Only \`priceOrder\` rounds, after discount and tax. Every other amount is in whole cents.

## Consequences

Carts, quotes, orders and renewals agree to the cent, since none of them does its own sums.
`,"docs/adr/0002-one-payment-gateway.md":`---
status: accepted
paths: ["src/payments/**"]
---

# Talk to the payment provider in one place

## Context

We expect to change provider, and every charge must be safe to retry.

## Decision

Only the payments folder calls the provider, and every request carries an idempotency key.
`,"package.json":`{
  "name": "coffee-shop",
  "private": true,
  "type": "module",
  "dependencies": { "express": "^5.1.0", "pg": "^8.16.0" },
  "devDependencies": { "vitest": "^4.0.0" }
}
`,"src/api/admin.ts":`import express from "express";
import { db } from "../db.js";
import { requireStaff } from "./guards.js";

export const admin = express.Router();

admin.get("/customers", requireStaff, async (_request, response) => {
  response.json(await db.query("SELECT id, country FROM customers"));
});

admin.put("/customers/:id", requireStaff, async (request, response) => {
  await db.query("UPDATE customers SET tax_rate = $1 WHERE id = $2", [request.body.taxRate, request.params.id]);
  response.sendStatus(204);
});
`,"src/api/guards.ts":`import type { RequestHandler } from "express";

export const requireStaff: RequestHandler = (_request, response, next) => {
  if (response.locals.user?.isStaff) next();
  else response.sendStatus(403);
};
`,"src/api/routes.ts":`import express from "express";
import { renew } from "../billing/renewals.js";
import { applyCoupon, viewCart } from "../cart/cart.js";
import { placeOrder, reorder } from "../orders/checkout.js";
import { createQuote } from "../orders/quotes.js";

export const router = express.Router();

router.get("/cart", (_request, response) => {
  response.json(viewCart(response.locals.cart));
});

router.put("/cart/coupon", (request, response) => {
  response.json(applyCoupon(response.locals.cart, request.body.coupon));
});

router.post("/orders", async (_request, response) => {
  response.status(201).json(await placeOrder(response.locals.cart));
});

router.post("/reorders", async (_request, response) => {
  response.status(201).json(await reorder(response.locals.lastOrder));
});

router.post("/quotes", (request, response) => {
  response.json(createQuote(response.locals.customer, request.body.lines));
});

router.post("/renewals", async (_request, response) => {
  await renew(response.locals.subscription);
  response.sendStatus(204);
});
`,"src/app.ts":`import express from "express";
import { admin } from "./api/admin.js";
import { router } from "./api/routes.js";

const app = express();

app.use(express.json());
app.use(router);
app.use("/admin", admin);
app.listen(3000);
`,"src/billing/invoices.ts":`import { db } from "../db.js";

export async function invoiceHeading(customerId: string) {
  const { rows } = await db.query("SELECT name, tax_rate FROM customers WHERE id = $1", [customerId]);
  return rows[0];
}
`,"src/billing/renewals.ts":`import type { Customer } from "../customers/customer.js";
import { charge } from "../payments/gateway.js";
import { type Line, priceOrder } from "../pricing/price.js";

export interface Subscription {
  id: string;
  customer: Customer;
  lines: Line[];
  due: string;
}

export async function renew(subscription: Subscription) {
  const total = priceOrder(subscription.lines, "REFILL");
  await charge(subscription.customer.id, total, \`\${subscription.id}:\${subscription.due}\`);
}

export async function renewDue(subscriptions: Subscription[], today: string) {
  for (const subscription of subscriptions) {
    if (subscription.due <= today) await renew(subscription);
  }
}
`,"src/cart/cart.ts":`import type { Customer } from "../customers/customer.js";
import { type Line, priceOrder } from "../pricing/price.js";

export interface Cart {
  id: string;
  customer: Customer;
  lines: Line[];
  coupon: string | null;
}

export function cartTotal(cart: Cart): number {
  return priceOrder(cart.lines, cart.coupon);
}

export function viewCart(cart: Cart) {
  return { lines: cart.lines, total: cartTotal(cart) };
}

export function applyCoupon(cart: Cart, coupon: string) {
  cart.coupon = coupon;
  return { total: cartTotal(cart) };
}
`,"src/customers/customer.ts":`export interface Customer {
  id: string;
  country: string;
}
`,"src/db.ts":`import pg from "pg";

export const db = new pg.Pool();
`,"src/jobs/nightly.ts":`import { renewDue, type Subscription } from "../billing/renewals.js";

export async function runNightlyJobs(subscriptions: Subscription[], now: Date) {
  await renewDue(subscriptions, now.toISOString().slice(0, 10));
}
`,"src/orders/checkout.ts":`import { randomUUID } from "node:crypto";
import type { Cart } from "../cart/cart.js";
import { charge } from "../payments/gateway.js";
import { priceOrder } from "../pricing/price.js";

export async function placeOrder(cart: Cart) {
  const total = priceOrder(cart.lines, cart.coupon);
  await charge(cart.customer.id, total, randomUUID());
  return { id: cart.id, total };
}

export function reorder(previous: Cart) {
  return placeOrder({ ...previous, id: randomUUID(), coupon: null });
}
`,"src/orders/quotes.ts":`import type { Customer } from "../customers/customer.js";
import { type Line, priceOrder } from "../pricing/price.js";

export function createQuote(customer: Customer, lines: Line[]) {
  return { customerId: customer.id, total: priceOrder(lines, null), validDays: 30 };
}
`,"src/payments/gateway.ts":`export async function charge(customerId: string, cents: number, key: string): Promise<void> {
  const response = await fetch("https://payments.example/charges", {
    method: "POST",
    headers: { "Idempotency-Key": key },
    body: JSON.stringify({ customerId, cents }),
  });
  if (!response.ok) throw new Error(\`The charge failed with status \${response.status}\`);
}
`,"src/pricing/coupons.ts":`const DISCOUNTS = new Map([
  ["WELCOME", 500],
  ["REFILL", 200],
]);

export function discountFor(coupon: string | null): number {
  return DISCOUNTS.get(coupon ?? '') ?? 0;
}
`,"src/pricing/price.ts":`import { discountFor } from "./coupons.js";

export interface Line {
  product: string;
  cents: number;
  quantity: number;
}

const TAX_RATE = 0.2;

export function priceOrder(lines: Line[], coupon: string | null): number {
  const subtotal = lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
  const discounted = subtotal - discountFor(coupon);
  return Math.round(discounted * (1 + TAX_RATE));
}
`,"test/price.test.ts":`import { expect, test } from "vitest";
import { priceOrder } from "../src/pricing/price.js";

const beans = { product: "beans", cents: 1250, quantity: 2 };

test("adds tax after the discount", () => {
  expect(priceOrder([beans], "WELCOME")).toBe(2400);
});
`};var fix_retries_default={"src/orders/checkout.ts":`import { randomUUID } from "node:crypto";
import type { Cart } from "../cart/cart.js";
import { charge } from "../payments/gateway.js";
import { priceOrder } from "../pricing/price.js";

export async function placeOrder(cart: Cart) {
  const total = priceOrder(cart.lines, cart.coupon);
  await charge(cart.customer.id, total, cart.id);
  return { id: cart.id, total };
}

export function reorder(previous: Cart) {
  return placeOrder({ ...previous, id: randomUUID(), coupon: null });
}
`};var fix_coupons_default={"src/pricing/price.ts":`import { discountFor } from "./coupons.js";

export interface Line {
  product: string;
  cents: number;
  quantity: number;
}

const TAX_RATE = 0.2;

export function priceOrder(lines: Line[], coupon: string | null): number {
  const subtotal = lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
  const discounted = Math.max(0, subtotal - discountFor(coupon));
  return Math.round(discounted * (1 + TAX_RATE));
}
`};var readme_default={"README.md":`# Coffee shop

Carts, quotes, orders and subscriptions. Architecture decisions are in \`docs/adr\`.
`};var pull_request_default={"db/migrations/002_tax_by_country.sql":`-- The rate now follows from the country.
ALTER TABLE customers DROP COLUMN tax_rate;
`,"src/api/admin.ts":`import express from "express";
import { db } from "../db.js";
import { requireStaff } from "./guards.js";

export const admin = express.Router();

admin.get("/customers", requireStaff, async (_request, response) => {
  response.json(await db.query("SELECT id, country FROM customers"));
});

admin.put("/customers/:id", async (request, response) => {
  await db.query("UPDATE customers SET country = $1 WHERE id = $2", [request.body.country, request.params.id]);
  response.sendStatus(204);
});
`,"src/cart/cart.ts":`import type { Customer } from "../customers/customer.js";
import { type Line, priceOrder } from "../pricing/price.js";

export interface Cart {
  id: string;
  customer: Customer;
  lines: Line[];
  coupon: string | null;
}

export function cartTotal(cart: Cart): number {
  return priceOrder(cart.lines, cart.coupon, cart.customer.country);
}

export function viewCart(cart: Cart) {
  return { lines: cart.lines, total: cartTotal(cart) };
}

export function applyCoupon(cart: Cart, coupon: string) {
  cart.coupon = coupon;
  return { total: cartTotal(cart) };
}
`,"src/orders/checkout.ts":`import { randomUUID } from "node:crypto";
import type { Cart } from "../cart/cart.js";
import { charge } from "../payments/gateway.js";
import { priceOrder } from "../pricing/price.js";

export async function placeOrder(cart: Cart) {
  const total = priceOrder(cart.lines, cart.coupon, cart.customer.country);
  await charge(cart.customer.id, total, cart.id);
  return { id: cart.id, total };
}

export function reorder(previous: Cart) {
  return placeOrder({ ...previous, id: randomUUID(), coupon: null });
}
`,"src/orders/quotes.ts":`import type { Customer } from "../customers/customer.js";
import { type Line, priceOrder } from "../pricing/price.js";

export function createQuote(customer: Customer, lines: Line[]) {
  return { customerId: customer.id, total: priceOrder(lines, null, customer.country), validDays: 30 };
}
`,"src/pricing/coupons.ts":`const DISCOUNTS = new Map([
  ["WELCOME", 500],
  ["REFILL", 200],
]);

/** In cents, before tax. */
export function discountFor(coupon: string | null): number {
  return DISCOUNTS.get(coupon ?? "") ?? 0;
}
`,"src/pricing/price.ts":`import { discountFor } from "./coupons.js";
import { taxRateFor } from "./tax.js";

export interface Line {
  product: string;
  cents: number;
  quantity: number;
}

const TAX_RATE = 0.2;

export function priceOrder(lines: Line[], coupon: string | null, country: string): number {
  const subtotal = lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
  const discounted = Math.max(0, subtotal - discountFor(coupon));
  const rate = taxRateFor(country) ?? TAX_RATE;
  return Math.round(discounted * (1 + rate));
}
`,"src/pricing/tax.ts":`export function taxRateFor(country: string): number | undefined {
  if (country === "DE") return 0.19;
  return country === "IE" ? 0.23 : undefined;
}
`,"test/price.test.ts":`import { expect, test } from "vitest";
import { priceOrder } from "../src/pricing/price.js";

const beans = { product: "beans", cents: 1250, quantity: 2 };

test("adds tax after the discount", () => {
  expect(priceOrder([beans], "WELCOME", "GB")).toBe(2400);
});
`};var DEMO_BASE="main",DEMO_HEAD="tax-by-country",DEMO_COMMITS=[{branch:DEMO_BASE,date:"2026-01-12T09:00:00Z",message:"Sell coffee online",files:start_default},{branch:DEMO_BASE,date:"2026-03-03T14:00:00Z",message:"Fix double charge on a retried checkout",files:fix_retries_default},{branch:DEMO_BASE,date:"2026-05-19T11:00:00Z",message:"Fix negative total when a coupon exceeds the order",files:fix_coupons_default},{branch:DEMO_BASE,date:"2026-09-14T10:00:00Z",message:"Describe the service",files:readme_default},
{branch:DEMO_HEAD,date:"2026-09-15T16:00:00Z",message:"Charge tax at the customer's country's rate",files:pull_request_default}];function run2(invocation){let flags={...invocation.flags,base:DEMO_BASE,head:DEMO_HEAD};return withSampleRepository(DEMO_COMMITS,repo=>run({...invocation,flags,repo}))}export{run2 as run};
