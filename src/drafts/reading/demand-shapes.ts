const CHOICE = '`\\d+`(?:(?:,? or | または | ?或 ?)`\\d+`)*';
const NAME = `(?:the |an? )?(?<names>${CHOICE})`;
const PATH = `(?:the )?(?<paths>${CHOICE})(?: (?:directory|folder|file))?`;
const WORDS = '[^`,:，、]{2,70}';
const PLAIN = '(?:(?! and | instead)[^`,:，、]){2,70}';
const OCCASION = '(?<occasion>(?:when|before|after) \\w+ing [^`,:]{3,60})';
const LOOSE = '(?:(?! instead| and (?:then|run|use|add|keep|commit))[^`:，、]){2,90}';
const CONDITION = '(?:for|to|when|if|after|before|in) (?:[^,:]){3,90}';
const SUBJECT = `(?:(?:${PLAIN} )?(?:must|should|needs? to)(?: always| also)?(?: be)? |always |also |please |first )?`;
const ORDER =
  '(?:add|put|place|keep|define|declare|store|write|register|create|document|record|wrap|mark|annotate|prefix|name|log|report|raise|throw|validate|check|verify|format|generate|manage|handle|load|import|export|expose|access|get|made|written|kept|put)(?:e?d|ped|ged|ted)?';
const LEADS_TO_A_NAME = '(?:in|into|under|to|with|via|using|through|as|from)';
const TAKES_A_NAME = '(?:uses?|run|call|extend|implement|import|return|raise|throw|pass|set|accept|add|include)';
const TAKES_A_PATH =
  '(?:create(?: a| an)?(?: new)?(?: directory| folder| file)?:?|update|edit|regenerate|read|check|consult|follow)';
/** Each is a whole clause with one name in it. Looser readings take examples, asides and descriptions for demands. */
export const DEMAND_SHAPES = [
  `${OCCASION}, (?:always |first |also )?(?:read(?: ${WORDS} in)?|update|(?:record|document) (?:it|them) in) ${PATH}(?: for .+)?`,
  `(?:always )?(?:read|consult|update) ${PATH} ${OCCASION}`,
  `(?:always )?(?:use|prefer|run|read|consult) ${NAME}(?: (?!and)\\w+){0,2} (?:for|to|when|if) ${WORDS}`,
  `(?:for|to|when|if) ${WORDS}, (?:always |also )?(?:use|prefer|read) ${NAME}(?: \\w+| from \`\\d+\`)?(?: (?:for|to) ${WORDS})?`,
  `${WORDS} (?:must|should) (?:use|rely on|extend|implement) ${NAME}(?: (?:for|to) ${WORDS})?`,
  `(?:always )?use (?<both>\`\\d+\` and \`\\d+\`) (?:for|to|when) ${WORDS}`,
  `(?:for|to|when|if) ${WORDS}, (?:always |also )?use ${NAME} (?:with|in|on|as) ${PLAIN}(?: and \\w+)?`,
  `${WORDS} (?:must|should) be (?:added|registered|declared|defined|stored) (?:to|in) ${NAME}`,
  `${WORDS} requires? (?:updating|running) ${NAME}`,
  `${WORDS} (?:go(?:es)?|lives?|belongs?|be placed|are (?:located|kept|stored)) (?:in|under) ${PATH}(?: and (?:must|should|follow) .+)?`,
  `(?:put|place|keep|add|define|store|write|centralize|register|create|declare|document|record)\\b${WORDS} (?:in|under) ${PATH}(?: using \`\\d+\`)?`,
  `(?:use|prefer|link|inject|register|provide|manage|handle|wrap|return|log|preview|validate) ${WORDS} (?:with|via|through|using) ${NAME}(?: \\w+){0,2}(?: for ${WORDS})?`,
  `${WORDS} (?:must|should) follow the \\w+ in ${PATH}`,
  `${WORDS}(?:ファイル名|名前)は ?${NAME} ?と(?:し、.*|する(?:こと)?)`,
  `(?:\\w+ )?test(?:s| assertions) (?:use|are written (?:with|in|using)) ${NAME}(?: framework|(?:,| and| for) [^\`]+)?`,
  `(?:always )?(?:use|name|add|wrap|include|inject|call|install|invoke|load|implement|leave|import|put|place|prefix|follow the template)(?: ${PLAIN})? ${NAME}(?: ${PLAIN})?`,
  `(?:${CONDITION}, )?${SUBJECT}${ORDER}(?: ${LOOSE})? ${LEADS_TO_A_NAME} ${NAME}(?: ${LOOSE})?`,
  `(?:${CONDITION}, )?${SUBJECT}${TAKES_A_NAME} ${NAME}(?: ${LOOSE})?`,
  `(?:${CONDITION}, )?${SUBJECT}${TAKES_A_PATH} ${PATH}(?: ${LOOSE})?`,
  `${PLAIN} (?:must|should) (?:start with|end with|target|include|be \\w+ed (?:with|in)) ${NAME}(?: ${PLAIN})?`,
  `(?:(?:unit|integration|e2e|end-to-end) tests|test files): ${PATH}`,
  `(?:we use|(?:this|the) (?:project|repo\\w*) uses) ${NAME} (?:for|as) ${PLAIN}`,
  `import \`\\d+\` from ${NAME}`,
  `test(?:ing)? framework: ${NAME}`,
  `(?:add|implement|define|register) [^,:]{6,80} in ${PATH}`,
  `在 ?${PATH} ?中?(?:添加|实现|注册|定义)${WORDS}`,
  `${WORDS}(?:とき|場合|際)に?は、? ?${NAME} ?\\p{sc=Katakana}*を(?:参照|実行|使用)(?:する)?(?:こと)?`,
  `${NAME} for ${WORDS}`,
  `[^\`:]{4,30}: (?:always )?use ${NAME}(?: for ${WORDS}, .*)?`,
  `\\w+ [\\w/ ]{2,30}: (?<scripts>${CHOICE})`,
  `${WORDS}[はに:] ?${NAME} ?(?:ファイルの値)?(?:を(?:使う|使用|利用)|に(?:置く|配置|従う|記[載述])|として記載|で管理)(?:する)?(?:こと)?`,
  `(?:必须|统一|优先)?使用 ?${NAME} ?\\p{sc=Han}{4,20}(?:，.*)?`,
  `${WORDS}必须(?:以|继承) ?${NAME} ?\\p{sc=Han}{0,6}`,
  `${WORDS}(?:放在|位于|存放于|使用) ?${NAME}(?:，.*)?`,
].map((shape) => new RegExp(`^(?:[^\`:]{1,30}: |\`\\d+\`: )?${shape}$`, 'iu'));
