import { createRequire as __createRequire } from "node:module";import { fileURLToPath as __fileURLToPath } from "node:url";const require = __createRequire(import.meta.url);const __dirname = __fileURLToPath(new URL(".", import.meta.url));
import{scopeLines,suggestScopes,yamlList,yamlString}from"./chunk-LFKSEFPJ.js";import{commitsOfBots,replay}from"./chunk-JDI2LN7P.js";import{allUses}from"./chunk-AKJQQTCR.js";import{createPalette,joinBlocks}from"./chunk-RYOGUKJ6.js";import{EXIT}from"./chunk-JLOAZQGP.js";import{safeText,wrap}from"./chunk-6GPPGAFO.js";import{readCodeOwners}from"./chunk-4XAYOVLO.js";import{clip,plainText,sentence}from"./chunk-YY2HLVZE.js";import{require_dist}from"./chunk-6KXHRIEW.js";
import{Assessor,CHECKS,Codebase,DEFAULT_CONFIG_PATH,DEFAULT_SETTINGS,FileKinds,GitFailure,Repository,SourceCache,compareText,configFilesIn,counted,decodeText,forbiddenUses,globMatcher,isAtLeast,isScored,literalGlob,prefixesOf2 as prefixesOf,readFileEdits,readFirstParents,readSettings,remember,tally}from"./chunk-5UB3XWLU.js";import{UserError,messageOf}from"./chunk-C2VYWB2B.js";import{__toESM}from"./chunk-URE7IEYO.js";var LEAST_FILES=3,PLAIN_FOLDER=/^[\w@][\w@./-]{0,199}$/;function findBoundary(codebase){let files=codebase.searches.flatMap(({project})=>project.filesIn("production")).filter(({path})=>codebase.kindOf(path)==="source"),sizes=tally(files.flatMap(({path})=>prefixesOf(path))),users=usersByFolders(codebase,files),oneWay=[...users].flatMap(([upper,used])=>[...used].filter(([lower])=>!users.get(lower)?.has(upper)&&[upper,lower].every(name=>PLAIN_FOLDER.test(name))).map(([lower,paths])=>({upper,lower,users:paths.
size,lowerFiles:sizes.get(lower)??0}))),evidence=({users:users2,lowerFiles})=>Math.min(users2,lowerFiles);return oneWay.filter(boundary=>evidence(boundary)>=LEAST_FILES).sort((a,b)=>evidence(b)-evidence(a)||b.users-a.users||compareText(a.lower+a.upper,b.lower+b.upper)).find(boundary=>isKept(boundary,codebase,files))}function usersByFolders(codebase,files){let users=new Map;for(let file of files){let own=prefixesOf(file.path).slice(0,-1),usedPaths=new Set(allUses(codebase.searchFor(file),[file]).
map(({target})=>target.entity.file.path));for(let path of usedPaths){let other=prefixesOf(path).slice(0,-1),fork=own.findIndex((folder,depth)=>folder!==other[depth]),[upper,lower]=[own[fork],other[fork]];if(upper===void 0||lower===void 0)continue;let used=remember(users,upper,()=>new Map);remember(used,lower,()=>new Set).add(file.path)}}return users}function isKept({upper,lower},codebase,files){return forbiddenUses({from:[lower],except:[],neverUses:[upper],neverAdds:[],alsoChanges:[]},codebase,files).
length===0}var MOST_CHANGES=100,MOST_COMMITS=500,COST_OF_CHANGE=200,COST_OF_EDITED_FILE=250,BUDGET=75e3,MOST_LEFT_OUT=.04;async function calibrate(repository,request){let{settings,isConfigured,isOutOfTime,logger}=request,unfitted=basis2=>({levels:settings.levels,basis:isConfigured?"configured":basis2,changes:[],leftOut:0,ranOutOfTime:!1,held:[]});if(repository.shallowCommits().size>0)return unfitted("shallow");let head=await mainLine(repository);if(head===void 0)return unfitted("young");let sample=await affordableSample(
repository,head,request),isLarge=sample.isCut||sample.tooLarge.size>0;if(sample.changes.length===0)return{...unfitted(isLarge?"large":"young"),leftOut:sample.tooLarge.size};if(isOutOfTime())return{...unfitted("large"),ranOutOfTime:!0};let selection={head,last:sample.commits,skipBots:!0,without:new Set(sample.tooLarge.keys())},past=await replay(repository,{...selection,settings,isOutOfTime,logger}),changes=sample.changes.slice(0,past.changes.length),ranOutOfTime=changes.length<sample.changes.length,
leftOut=[...sample.tooLarge.values()].filter(newer=>newer<=changes.length).length,fallback={...unfitted(isLarge||ranOutOfTime?"large":"young"),changes,leftOut,ranOutOfTime};if(isConfigured)return{...fallback,held:past.changes.filter(({held})=>held)};let{levels,basis}=past.summary.suggestion,chosen=basis!=="too-few-changes"&&leftOut<=changes.length*MOST_LEFT_OUT?{...fallback,levels,basis}:fallback;return{...chosen,held:past.changes.flatMap(change=>heldAt(chosen.levels.high,change)??[])}}async function mainLine(repository){
let unlessMissing=error=>{if(error instanceof GitFailure||!(error instanceof UserError))throw error},branch=await repository.defaultBranch().catch(unlessMissing);return repository.resolveCommit(branch??"HEAD","Head").catch(unlessMissing)}async function affordableSample({git},head,request){let commits=(await readFirstParents(git,head,MOST_COMMITS)).filter(({parents})=>parents.length>0),sample={commits:0,changes:[],tooLarge:new Map,isCut:!1};if(commits.length===0)return sample;let ofBots=await commitsOfBots(
git,commits),ofPeople=commits.filter(({id})=>!ofBots.has(id)).slice(0,MOST_CHANGES),pairs=ofPeople.map(({id,parents})=>({commit:id,parent:parents[0]})),edits=await readFileEdits(git,pairs),kinds=new FileKinds(request.settings),spent=0;for(let[at,commit]of ofPeople.entries()){let paths=edits[at]?.map(({path})=>path)??[],edited=paths.filter(path=>kinds.of(path)==="source").length;if(edited>60){sample.tooLarge.set(commit.id,sample.changes.length);continue}if(spent+=COST_OF_CHANGE+(edited>0?request.
sourceFiles:0)+edited*COST_OF_EDITED_FILE,spent>BUDGET)return{...sample,isCut:!0};sample.changes.push(paths),sample.commits=commits.indexOf(commit)+1}return sample}function heldAt(high,{commit,subject,score,escalatedTo,findings,level,reason}){if(isAtLeast(escalatedTo,"high"))return{commit,subject,reason:findings[0]?.message??""};if(!(score<high))return{commit,subject,reason:level==="low"||level===escalatedTo?`It scores ${score} of 100.`:reason}}function ownershipOf(paths,ownersOf){return{mainOwners:[...tally(paths.flatMap(path=>[...new Set(ownersOf(path))]))].filter(([owner,files])=>owner.startsWith("@")&&files>paths.length/2).map(([owner])=>owner),coversWorkflows:ownersOf(".github/workflows/faultline.yml").length>0}}import{posix}from"node:path";var COSTLY_CODE={"Decides who gets in":/^(?:o?auth[nz2]?|authentication|authori[sz]ation|permissions?|rbac|acl|security|sso|oidc)$/i,"Moves money":/^(?:billing|payments?|payouts?|stripe|ledger)$/i,"Protects secrets":/^(?:crypto|cryptography|encryption|secrets)$/i},PATHS_PER_RULE=4;function suggestRules(sources,changes){return Object.entries(COSTLY_CODE).flatMap(([reason,names])=>{let paths=[...tally(sources.flatMap(path=>placeNamed(names,path)??[]))].sort(([a,inA],[b,inB])=>inB-inA||compareText(
a,b)).slice(0,PATHS_PER_RULE).map(([pattern])=>pattern),covers=globMatcher(paths);return paths.length>0?[{reason,paths,changes:changes.filter(files=>files.some(covers)).length}]:[]})}function bareName(path){let[stem=""]=posix.basename(path).split(".");return stem.replace(/^[(_]|[)+]$/g,"")}function placeNamed(names,path){let place=prefixesOf(path).find(prefix=>names.test(bareName(prefix)));if(place===void 0)return;let pattern=place===path?literalGlob(path):`${literalGlob(place)}/**`;return/[*?!|\\"\p{Cc}]/u.
test(place)?void 0:pattern}var MILLISECONDS_TO_SURVEY=4e4;async function surveyRepository(repository,request){let{tree,settings,ownersOf,isConfigured,now,logger}=request,deadline=now()+MILLISECONDS_TO_SURVEY,kinds=new FileKinds(settings),paths=[...tree.files.keys()].sort(),sources=paths.filter(path=>isScored(kinds.of(path))),inCode=await surveyCode(repository,kinds,request),calibration=await calibrate(repository,{settings,isConfigured,sourceFiles:sources.length,isOutOfTime:()=>now()>=deadline,logger});return{...inCode,calibration,
ownership:ownershipOf(paths,ownersOf),rules:isConfigured?[]:suggestRules(sources,calibration.changes)}}async function surveyCode(repository,kinds,{tree,decisions,isConfigured,wantsBoundary,logger}){let wantsScopes=!isConfigured&&decisions.records.length>0;if(!wantsScopes&&!wantsBoundary)return{scopes:[],boundary:void 0};logger.progress("Reading the code");let codebase=await Codebase.open(tree,new SourceCache,kinds,{});return{scopes:wantsScopes?await suggestScopes({repository,tree,codebase,decisions},
logger):[],boundary:wantsBoundary?findBoundary(codebase):void 0}}var THRESHOLDS={"none-better":"The thresholds are the defaults, since the history gives no ground for others.",configured:"The thresholds are those of your configuration.",shallow:"The thresholds are the defaults, since this clone is shallow. To fit them, run `git fetch --unshallow` and `faultline replay`.",young:"The thresholds are the defaults, since the history is too short to fit them. Run `faultline replay` once it has 50 changes.",large:"The thresholds are the defaults, since fitting them \
takes a longer replay here. `faultline replay --skip-bots` does it."};function describeThresholds({basis,levels}){if(basis!=="nearer")return THRESHOLDS[basis];let usual=DEFAULT_SETTINGS.levels.high;return`High starts at a score of ${levels.high} instead of ${usual}, which comes closest to holding one change in ten.`}function describeHeld({changes,held,leftOut,ranOutOfTime}){if(changes.length===0)return"";let apart=leftOut>0?`, not counting ${leftOut} of over ${60} source files`:"",cut=ranOutOfTime?
" There was no time to replay more.":"";return`The gate would have held ${held.length||"none"} of the last ${counted(changes.length,"change")}${apart}.${cut}`}var workflows_default={"faultline-app.yml":`# The relay under a GitHub App of your own. Use it with faultline-signal.yml, in place of faultline-relay.yml.
name: Faultline

on:
  workflow_run:
    workflows: [Faultline signal]
    types: [completed]
  merge_group:

permissions: {}

concurrency: \${{ github.workflow }}-\${{ github.event.workflow_run.head_sha || github.sha }}

jobs:
  assess:
    runs-on: ubuntu-latest
    # Holds the app's key. Allow it the default branch only, and \`gh-readonly-queue/**/*\` if you use a merge queue.
    environment: faultline
    steps:
      - uses: actions/create-github-app-token@v3
        id: app
        with:
          client-id: \${{ vars.FAULTLINE_CLIENT_ID }}
          private-key: \${{ secrets.FAULTLINE_PRIVATE_KEY }}
          permission-contents: read
          permission-pull-requests: write
          permission-issues: write
          permission-checks: write
          permission-statuses: write
          permission-members: read # leave out if a user owns the repository
      - uses: OWNER/faultline@v1
        with:
          github-token: \${{ steps.app.outputs.token }}
          team-token: \${{ steps.app.outputs.token }}
`,"faultline-relay.yml":`# Runs from the default branch with a token that can write. Never check out or run the pull request's code here.
name: Faultline

on:
  workflow_run:
    workflows: [Faultline signal]
    types: [completed]
  merge_group:

permissions:
  contents: read
  pull-requests: write
  issues: write # creates the labels
  checks: write
  statuses: write

# By commit: signals can finish out of order, and a late one must not displace the run for a newer push.
concurrency: \${{ github.workflow }}-\${{ github.event.workflow_run.head_sha || github.sha }}

jobs:
  assess:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/faultline@v1
`,"faultline-signal.yml":`# Tells faultline-relay.yml that a pull request has changed. A fork can edit this file, so it gets no permission.
name: Faultline signal

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, edited, stacked]
  pull_request_review:
    types: [submitted, dismissed]

permissions: {}

jobs:
  signal:
    runs-on: ubuntu-latest
    steps:
      - run: "true"
`,"faultline.yml":`name: Faultline

on:
  pull_request:
    types: [opened, synchronize, reopened, ready_for_review, edited, stacked]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:

permissions:
  contents: read
  pull-requests: write
  issues: write # creates the labels
  checks: write
  statuses: write

concurrency: \${{ github.workflow }}-\${{ github.event.pull_request.number || github.sha }}

jobs:
  assess:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/faultline@v1
`};var WORKFLOW_FOLDER=".github/workflows",PLACEHOLDER_ACTION="OWNER/faultline@v1",SIMPLE_SETUP=["faultline.yml"],FORK_SETUP=["faultline-signal.yml","faultline-relay.yml"],STACKED_EVENT=/^( *)(types: .*), stacked\]$/m,STACKED_ON_REQUEST="$1# Add `stacked` if you use GitHub's stacked pull requests.\n$1$2]";function workflowFiles(forks,action){return(forks?FORK_SETUP:SIMPLE_SETUP).map(name=>({path:`${WORKFLOW_FOLDER}/${name}`,text:workflows_default[name].replace(STACKED_EVENT,STACKED_ON_REQUEST).replace(
PLACEHOLDER_ACTION,action)}))}var HELD_SHOWN=3,SHORT_ID=7,TOLERABLE_SHARE=.2;function renderSetup(outcome,{colour,width}){let{survey,written,kept,notes}=outcome,palette=createPalette(colour),prose2=(text,indent=0)=>wrap(safeText(text),width-indent),steps=remainingSteps(outcome).flatMap((step,index)=>prose2(step,3).map((line,at)=>(at===0?`${index+1}. `:"   ")+line));return joinBlocks([heldLines(survey.calibration,width,palette),prose2(describeThresholds(survey.calibration)),[...written.map(({path})=>`Wrote ${palette.name(safeText(
path))}`),...kept.map(path=>`Kept  ${palette.name(safeText(path))}`),...notes.flatMap(note=>prose2(note))],[palette.strong("Next"),...steps]])}function heldLines(calibration,width,palette){let{changes,held}=calibration;if(changes.length===0)return[];let indent=" ".repeat(SHORT_ID+4),fitted=text=>clip(safeText(text),Math.max(20,width-indent.length)),latest=held.slice(0,HELD_SHOWN).flatMap(({commit,subject,reason})=>[`  ${palette.faint(commit.slice(0,SHORT_ID))}  ${fitted(subject)}`,indent+palette.
faint(fitted(plainText(sentence(reason))))]),rest=held.length-HELD_SHOWN;return[...wrap(describeHeld(calibration),width).map(palette.strong),...latest,...rest>0?[`  and ${rest} more, which \`faultline replay --skip-bots\` shows`]:[]]}function holdsTooMany({basis,held,changes}){return basis==="large"&&held.length>1&&held.length>changes.length*TOLERABLE_SHARE}function remainingSteps({survey,written}){let unfinished=written.find(({text})=>text.includes(`uses: ${PLACEHOLDER_ACTION}`));return[unfinished&&
`In ${unfinished.path}, replace OWNER with the account that hosts Faultline.`,survey.boundary&&"If the team agrees with the record, change its status to `accepted`.",written.length>0&&"Merge these files. The next pull request gets its verdict from them.",holdsTooMany(survey.calibration)&&"That many holds would wear reviewers out. Run `faultline replay --skip-bots`, and set the levels that it suggests.","In Settings > Rules > Rulesets on GitHub, require the status check `faultline/gate`.",survey.
ownership.coversWorkflows?"Require review from Code Owners there too, so that nobody edits the workflow alone.":"Give .github/ an owner in CODEOWNERS and require their review, so that nobody edits the workflow alone."].filter(step=>typeof step=="string")}import{lstatSync,mkdirSync,readdirSync,writeFileSync}from"node:fs";import{dirname,join,posix as posix2}from"node:path";function hasFolder(root,folder){for(let step of prefixesOf(folder).slice(1)){let found=lstatSync(join(root,step),{throwIfNoEntry:!1});if(!found)return!1;if(found.isDirectory())continue;let kind=found.isSymbolicLink()?"a symbolic link":"a file";throw new UserError(`"${step}" is ${kind}, so nothing was written. Make it a folder, and run this again.`)}return!0}function entriesOf(root,folder){return(hasFolder(root,folder)?readdirSync(join(root,folder),{withFileTypes:!0}):[]).sort((a,b)=>compareText(
a.name,b.name))}function spellingOnDisk(root,path){let plain=name=>name.toLowerCase().replace(/\.yaml$/,".yml"),{dir,base}=posix2.parse(path),found=entriesOf(root,dir).find(({name})=>plain(name)===plain(base));return found&&`${dir}/${found.name}`}function writeNewFiles(root,files){for(let{path}of files)hasFolder(root,posix2.dirname(path));for(let{path,text}of files)try{mkdirSync(dirname(join(root,path)),{recursive:!0}),writeFileSync(join(root,path),text,{flag:"wx"})}catch(cause){let remedy="Corr\
ect that and run this again, which keeps the files that were written.";throw new UserError(`"${path}" could not be written (${messageOf(cause)}). ${remedy}`,{cause})}}var import_yaml=__toESM(require_dist(),1);import{readFileSync}from"node:fs";import{join as join2}from"node:path";var FAULTLINE_ACTION=/^[^@]*faultline/i;function findInstallation(root,tree){let workflows=entriesOf(root,WORKFLOW_FOLDER).filter(entry=>entry.isFile()&&/\.ya?ml$/i.test(entry.name)).map(({name})=>`${WORKFLOW_FOLDER}/${name}`).map(path=>({path,steps:faultlineSteps(decodeText(readFileSync(join2(root,path))))})).filter(({steps})=>steps.length>0),named=workflows.flatMap(({steps})=>steps.map(step=>step.getIn(["with","config"]))).filter(path=>typeof path=="string"),[listed]=[...named,DEFAULT_CONFIG_PATH].
flatMap(path=>configFilesIn(tree,path));return{workflows:workflows.map(({path})=>path),configuration:listed??spellingOnDisk(root,DEFAULT_CONFIG_PATH)}}function faultlineSteps(workflow){let steps=[];return(0,import_yaml.visit)((0,import_yaml.parseDocument)(workflow),{Map(_,step){FAULTLINE_ACTION.test(String(step.get("uses")))&&steps.push(step)}}),steps}var COMMENT_WIDTH=98,RECORDS_SHOWN=4,PATTERNS_SHOWN=3,commentedOut=lines=>lines.map(line=>`# ${line}`),prose=(text,indent="")=>commentedOut(wrap(text,COMMENT_WIDTH-indent.length)).map(line=>indent+line);function renderConfiguration({calibration,ownership,rules,scopes}){return joinBlocks([prose("Faultline reads this file from the base branch, so an edit counts once it is merged."),levelLines(calibration),approvalLines(ownership.mainOwners),ruleLines(rules,calibration.changes.length),suggestedScopeLines(
scopes)])}function levelLines(calibration){let{medium,high,critical}=calibration.levels;return[...prose("The lowest score of each level, out of 100. From high on, a change waits for an approval."),...prose(describeThresholds(calibration)),...calibration.basis==="nearer"?prose(describeHeld(calibration)):[],`levels: { medium: ${medium}, high: ${high}, critical: ${critical} }`]}function approvalLines(mainOwners){let listed=`critical: { from: ${yamlList(mainOwners)} }`,whose="These own most of the r\
epository in CODEOWNERS, and approve critical changes",critical=mainOwners.some(owner=>owner.includes("/"))?prose(`${whose} once you uncomment the line. Give the workflow a team-token first.`,"  ").concat(`  # ${listed}`):[...prose(`${whose}.`,"  "),`  ${listed}`];return[...prose("The code owners of the risky files approve, or else anyone with write access."),"approvals:",...mainOwners.length>0?critical:[],...prose("An approval stands after a rebase that leaves the change as it was.","  "),"  ke\
epAcrossRebase: true"]}function ruleLines(rules,replayed){if(rules.length===0)return[];let cost=changes=>replayed>0?` # covers ${changes} of the last ${counted(replayed,"change")}`:"",entries=rules.flatMap(({reason,paths,changes})=>[`  - reason: ${reason}${cost(changes)}`,"    level: high","    paths:",...paths.map(path=>`      - ${yamlString(path)}`)]);return[...prose("Code that should always wait, guessed from its names. Uncomment what is right."),...commentedOut(["rules:",...entries])]}function suggestedScopeLines(scopes){
if(scopes.length===0)return[];let size=({paths,symbols})=>paths.length+symbols.length,isLong=scope=>+(size(scope)>PATTERNS_SHOWN),shown=scopes.toSorted((a,b)=>isLong(a)-isLong(b)).slice(0,RECORDS_SHOWN).map(({paths,symbols,...record})=>({...record,paths:paths.slice(0,PATTERNS_SHOWN),symbols:symbols.slice(0,Math.max(0,PATTERNS_SHOWN-paths.length))}));return[...prose("The code that your decision records seem to govern. Uncomment what is right."),...prose("`faultline decisions --suggest` prints the\
 whole list."),...commentedOut(scopeLines(shown))]}import{posix as posix3}from"node:path";function proposedRecord({upper,lower,users,lowerFiles}){let name=`0001-keep-${posix3.basename(lower)}-independent-of-${posix3.basename(upper)}`,text=`---
status: proposed
constraints:
  - from: ${yamlList([`${lower}/**`])}
    neverUses: ${yamlList([`${upper}/**`])}
---

# Keep \`${posix3.basename(lower)}\` independent of \`${posix3.basename(upper)}\`

## Context

${users} source files in \`${upper}\` use \`${lower}\`, and none of the ${lowerFiles} in \`${lower}\` uses \`${upper}\`. A use in that direction would make each folder depend on the other.

## Decision

Code in \`${lower}\` never uses code in \`${upper}\`.

## Consequences

What both need belongs in \`${lower}\`, or is passed to it. Tests may use either.

Once the status is \`accepted\`, a pull request that adds such a use waits for an approval.
`;return{path:`docs/adr/${name.toLowerCase().replace(/[^a-z0-9]+/g,"-")}.md`,text}}function planFiles({root,installed,keepsRecords},choices,survey){let{workflows,configuration}=installed,plan={survey,written:[],kept:[...workflows],notes:[]},wanted=[...workflows.length>0?[]:workflowFiles(choices.forks,choices.action),...configuration?[]:[{path:DEFAULT_CONFIG_PATH,text:renderConfiguration(survey)}],...survey.boundary?[proposedRecord(survey.boundary)]:[]];configuration&&plan.kept.push(configuration);for(let file of wanted){let taken=spellingOnDisk(root,file.path);taken?plan.notes.
push(`${taken} is in the way, and was left as it is. To get a new one, move it and run this again.`):plan.written.push(file)}if(choices.forks&&workflows.length>0&&plan.notes.push("A workflow runs Faultline already. To get the fork setup in its place, remove it and run this again."),!choices.forks&&workflows.length===0&&plan.notes.push("If pull requests come from forks, remove the workflow and run this again with --forks."),choices.record&&!survey.boundary){let cause=keepsRecords?"the repository \
keeps its own":"no two folders show a clear one-way boundary";plan.notes.push(`No record is proposed, since ${cause}.`)}return plan}import{createInterface}from"node:readline";async function askYesOrNo(questions,terminal){let answers=[];if(questions.length===0)return answers;let reader=createInterface(terminal),ask=()=>{reader.setPrompt(`${questions[answers.length]} [y/N] `),reader.prompt()};try{ask();for await(let line of reader){if(/^(?:y|yes|n|no|)$/i.test(line.trim())&&answers.push(/y/i.test(line)),answers.length===questions.length)return answers;ask()}}finally{reader.close(),terminal.output.write(`
`)}throw new UserError("A question was not answered, so nothing was written. --yes takes the defaults.")}var ACTION=/^[\w-]+\/[\w./-]+@[\w./-]+$/,QUESTIONS={forks:"Do pull requests come from forks?",record:"There are no decision records. Propose a first one?"};async function run({flags,repo,configFile,logger,screen,write}){let{action=PLACEHOLDER_ACTION}=flags;if(!ACTION.test(action))throw new UserError(`--action takes OWNER/NAME@REF, as in "acme/faultline@v1", not "${action}".`);if(configFile)throw new UserError(`"faultline init" writes ${DEFAULT_CONFIG_PATH}. Leave out --config.`);let repository=await Repository.
open(repo),{root}=repository;if(!repository.hasWorkingTree)throw new UserError(`${root} has no working tree to write to. Run this in a clone.`);let tree=await repository.workingTree(),installed=findInstallation(root,tree),isConfigured=installed.configuration!==void 0,configPath=tree.files.has(installed.configuration??"")?installed.configuration:void 0,settings=await readSettings(tree,{configPath,checks:CHECKS}),ownersOf=await readCodeOwners({base:tree,mergeBase:tree,head:tree});if("unread"in ownersOf)
throw new UserError(ownersOf.unread);let assessor=await Assessor.open(tree,root,settings);try{let{decisions}=assessor,keepsRecords=decisions.records.length>0||settings.decisions.paths!==void 0,wishes=await wishesOf(flags,{forks:installed.workflows.length===0,record:!keepsRecords}),wantsBoundary=wishes.record&&!keepsRecords,request={tree,settings,decisions,ownersOf,isConfigured,wantsBoundary,now:Date.now,logger},survey=await surveyRepository(repository,request),plan=planFiles({root,installed,keepsRecords},
{...wishes,action},survey);return writeNewFiles(root,plan.written),await write(renderSetup(plan,screen)),EXIT.success}finally{assessor.close()}}async function wishesOf(flags,matters){let{stdin:input,stderr:output}=process,mayAsk=!flags.yes&&input.isTTY&&output.isTTY,open=Object.keys(QUESTIONS).filter(topic=>mayAsk&&matters[topic]&&!flags[topic]),questions=open.map(topic=>QUESTIONS[topic]),answers=await askYesOrNo(questions,{input,output}),isWished=topic=>!!(flags[topic]??answers[open.indexOf(topic)]);
return{forks:isWished("forks"),record:isWished("record")}}export{run};
