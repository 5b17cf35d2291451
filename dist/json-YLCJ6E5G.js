import"./chunk-5UB3XWLU.js";import"./chunk-C2VYWB2B.js";import"./chunk-URE7IEYO.js";function renderJson(report){return`${JSON.stringify(report,null,2)}
`}export{renderJson};
