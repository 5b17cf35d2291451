import { expect, test } from "vitest";
import { alarmsFor } from "./findings.js";

const placeholder = (text: string) => `\${${text}}`;

const FILES = {
  "mail.ts":
    "export const host = process.env.MAIL_HOST;\nexport const url = process.env.SITE_URL;\n// process.env.OLD\n",
  "links.ts": "export const { SITE_URL } = process.env;\n",
  "conf.py": `import os
from pydantic_settings import BaseSettings
KEY = os.environ.get("API_KEY", "")
class Settings(BaseSettings):
    POOL_SIZE: int = 5
    REGION: str = "eu"
`,
  "config/initializers/mail.rb": 'SENDER = ENV.fetch("MAIL_FROM", "a")\nCOPY = ENV["MAIL_COPY"]\n',
  "config/cache.php": "<?php\nreturn ['store' => env('CACHE_STORE', 'file')];\n",
  "Bank.kt": 'val bank = System.getenv("BANK_KEY") ?: ""\n',
  "application.properties": `shop.currency=EUR\nshop.token=${placeholder("SHOP_TOKEN:none")}\nserver.port=80\n`,
  "appsettings.json": '{\n  // Mail\n  "Mail": { "Sender": "a", "Copy": "b" }\n}\n',
};

test.each([
  ["mail.ts", "process.env.MAIL_HOST", '"localhost"', ["setting-removed mail.ts:1"]],
  ["mail.ts", "process.env.SITE_URL", '"/"', []],
  ["mail.ts", "// process.env.OLD", "", []],
  ["mail.ts", "// process.env.OLD", "export const port = process.env.MAIL_PORT ?? 25;", []],
  ["conf.py", '.get("API_KEY", "")', '["API_KEY"]', ["setting-required conf.py:3"]],
  ["conf.py", "    POOL_SIZE: int = 5\n", "", ["setting-removed conf.py:5"]],
  ["conf.py", ' = "eu"', "", ["setting-required conf.py:6"]],
  ["conf.py", '"eu"', '"us"', []],
  ["config/initializers/mail.rb", ', "a"', "", ["setting-required config/initializers/mail.rb:1"]],
  ["config/initializers/mail.rb", 'ENV["MAIL_COPY"]', "nil", ["setting-removed config/initializers/mail.rb:2"]],
  ["config/cache.php", "CACHE_STORE", "CACHE_DRIVER", ["setting-removed config/cache.php:2"]],
  ["Bank.kt", '?: ""', '?: error("unset")', ["setting-required Bank.kt:1"]],
  ["application.properties", "shop.currency=EUR\n", "", ["setting-removed application.properties:1"]],
  ["application.properties", ":none", "", ["setting-required application.properties:2"]],
  ["application.properties", "server.port=80\n", "", []],
  ["appsettings.json", ', "Copy": "b"', "", ["setting-removed appsettings.json:3"]],
  ["appsettings.json", '"b" }', '"b"', ["unreadable appsettings.json:5"]],
])("in %s, %j becomes %j", async (path, from, to, expected) => {
  expect(await alarmsFor(FILES, path, from, to)).toEqual(expected);
});
