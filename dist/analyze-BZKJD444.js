import{analyze}from"./chunk-FZDICZAC.js";import"./chunk-C2VYWB2B.js";import"./chunk-URE7IEYO.js";export{analyze};
