import type { Tool } from "../code/tool.js";
import { alembic } from "./alembic.js";
import { django } from "./django.js";
import { doctrine } from "./doctrine.js";
import { efCore } from "./ef-core.js";
import { knex } from "./knex.js";
import { kysely } from "./kysely.js";
import { laravel } from "./laravel.js";
import { rails } from "./rails.js";
import { sequelize } from "./sequelize.js";
import { typeorm } from "./typeorm.js";

/** The first that fits a file reads it. */
export const TOOLS: readonly Tool[] = [
  django,
  alembic,
  efCore,
  typeorm,
  sequelize,
  kysely,
  knex,
  rails,
  laravel,
  doctrine,
];
