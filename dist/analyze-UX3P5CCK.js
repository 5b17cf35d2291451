import{analyze}from"./chunk-5UB3XWLU.js";import"./chunk-C2VYWB2B.js";import"./chunk-URE7IEYO.js";export{analyze};
