export type Files = Record<string, string>;

const APP = { Gemfile: 'gem "rails"\n', "config/routes.rb": "", "config/application.rb": "" };
export const model = (body: string) => ({ "app/models/order.rb": `class Order < ApplicationRecord\n${body}\nend\n` });
export const plain = (body: string) => ({ "lib/cart.rb": `class Cart\n${body}\nend\n` });
export const method = (body: string) => plain(`def run(a, b)\n${body}\nend`);
export const user = (body: string) => ({ "lib/till.rb": `class Till\n  def ring\n    ${body}\n  end\nend\n` });
export const helper = (body: string) => ({
  "app/helpers/shop_helper.rb": `module ShopHelper\n${body}\ndef other = 2\nend\n`,
});
export const view = (text: string, name = "orders/show.html.erb") => ({ [`app/views/${name}`]: `${text}\n` });
export const routes = (body: string) => ({ "config/routes.rb": `Rails.application.routes.draw do\n${body}\nend\n` });
export const controller = (body: string) => ({
  "app/controllers/orders_controller.rb": `class OrdersController < ApplicationController\n${body}\nend\n`,
});
export const concern = (body: string) => ({
  "app/models/concerns/priced.rb": `module Priced\nextend ActiveSupport::Concern\n${body}\nend\n`,
});

const fromWindows = (files: Files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]));

/** Puts the files in a Rails application, saved in each of the ways that must give the same report. */
export const SAVED_AS: [string, (files: Files) => Files][] = [
  ["LF", (files) => ({ ...APP, ...files })],
  ["CRLF and a BOM", (files) => fromWindows({ ...APP, ...files })],
];
