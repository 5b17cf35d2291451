import { expect, test } from "vitest";
import { alarms, alarmsFor } from "./findings.js";

const FILES: Record<string, string> = {
  "a.py": `from fastapi import FastAPI
from pydantic import BaseModel
app = FastAPI()
class Line(BaseModel):
    sku: str
    note: str = ""
class Draft(BaseModel):
    lines: list[Line]
class Receipt(BaseModel):
    total: int
    paid: bool = False
class Inner(BaseModel):
    kept: int
    spare: int
@app.post("/orders", response_model=Receipt)
def create(draft: Draft):
    return save(draft)
`,
  "a.go": `package a
import "net/http"
type Order struct {
	ID    int    \`json:"id"\`
	Total int    \`json:"total"\`
	Hash  string \`json:"-"\`
}
func find() (*Order, error) { return nil, nil }
func show(w http.ResponseWriter, r *http.Request) {
	order, _ := find()
	json.NewEncoder(w).Encode(order)
}
func main() { http.HandleFunc("GET /order", show) }
`,
  "a.ts": `import express from "express";
import { z } from "zod";
const app = express();
const draft = z.object({
  sku: z.string(),
  note: z.string().optional(),
});
interface Receipt {
  total: number;
  paid: boolean;
}
type Query = { page: number; size?: number };
app.post("/orders", (req, res: Response<Receipt>) => res.json(draft.parse(req.body), req.query as Query));
`,
  "A.java": `import org.springframework.web.bind.annotation.*;
record Draft(String sku, String note) {}
class Receipt {
  private int total;
  private boolean paid;
  public int getTotal() { return 0; }
}
@RestController class A {
  @PostMapping("/orders") Receipt create(@RequestBody Draft draft) { return null; }
}
`,
  "A.cs": `using Microsoft.AspNetCore.Mvc;
public record Receipt(int Total, bool Paid);
public class Draft {
  public string Sku { get; set; }
  public string Note { get; set; }
}
[ApiController] public class A : ControllerBase {
  [HttpPost("/orders")] public Receipt Create(Draft draft) => null;
}
`,
  "src/main.rs": `use axum::{routing::post, Json, Router};
#[derive(Deserialize)]
struct Draft {
    #[serde(rename = "code")]
    sku: String,
    note: Option<String>,
}
async fn create(Json(draft): Json<Draft>) {}
fn main() { let app = Router::new().route("/orders", post(create)); }
`,
};

test.each([
  ["a.py", "    total: int\n", "", 10],
  ["a.py", 'note: str = ""', "note: str", 6],
  ["a.py", "sku: str", "code: str", 5],
  ["a.py", "sku: str", 'code: str = Field(alias="sku")', undefined],
  ["a.py", "paid: bool = False", "paid: bool", undefined],
  ["a.py", "    spare: int\n", "", undefined],
  ["a.go", '"total"', '"sum"', 5],
  ["a.go", "Total int", "Sum int", undefined],
  ["a.go", "Hash ", "Salt ", undefined],
  ["a.ts", ".optional()", "", 6],
  ["a.ts", "  paid: boolean;\n", "", 10],
  ["a.ts", "size?", "size", 12],
  ["a.ts", "sku: z.string(),", "...shared,", undefined],
  ["a.ts", "sku: z.string(),", "sku: z.string(), gift: z.boolean().default(false),", undefined],
  ["A.java", ", String note", "", 2],
  ["A.java", "String note", "@NotBlank String note", 2],
  ["A.java", "  private boolean paid;\n", "", 5],
  ["A.java", "private int total", "private int sum", undefined],
  ["A.cs", "  public string Note { get; set; }\n", "", 5],
  ["A.cs", ", bool Paid", "", 2],
  ["A.cs", "public string Note", '[JsonPropertyName("note")] public string Remark', undefined],
  ["src/main.rs", "Option<String>", "String", 6],
  ["src/main.rs", "(Deserialize)]", '(Deserialize)] #[serde(rename_all = "UPPERCASE")]', 2],
  ["src/main.rs", "sku:", "item:", undefined],
])("in %s, %j becomes %j", async (path, from, to, line) => {
  const expected = line ? [`field-changed ${path}:${line}`] : [];
  expect(await alarmsFor({ [path]: FILES[path] as string }, path, from, to)).toEqual(expected);
});

test("a path's parameter is no field, and a type and its schema make one finding", async () => {
  const files = {
    "a.ts": `import express from "express";
import { z } from "zod";
const app = express();
type Query = { id: string; page: number };
const query = z.object({ id: z.string(), page: z.number() });
app.get("/orders/:id", (req, res) => res.json(query.parse(req.query as Query)));
`,
  };
  const renaming = (from: RegExp, to: string) => alarms(files, { "a.ts": files["a.ts"].replace(from, to) });
  expect(await renaming(/\bid\b/g, "orderId")).toEqual([]);
  expect(await renaming(/page/g, "sheet")).toEqual(["field-changed a.ts:4"]);
});

test.each([
  ["input", ["field-changed a.ts:4"]],
  ["output", []],
])("a new required field in a procedure's %s gives %j", async (side, expected) => {
  const router = `import { initTRPC } from "@trpc/server";
import { z } from "zod";
const t = initTRPC.create();
const stats = z.object({ open: z.number() });
export const router = t.router({ stats: t.procedure.${side}(stats).query(() => count()) });
`;
  expect(await alarmsFor({ "a.ts": router }, "a.ts", "open: z.number()", "open: z.number(), late: z.number()")).toEqual(
    expected,
  );
});
