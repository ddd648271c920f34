import type { Force, Language } from './types.js';

export const chinese: Language = { fits: (prose) => /\p{sc=Han}/u.test(prose), forceOf, forbids };

const CLAUSE = '(?:^|[，；：:,] ?)';
const BAN = `禁止|严禁|嚴禁|不要|不得|不可(?![用见变能])|不允许|不允許|不准|不应|不應|不能|勿|避免|杜绝|^[^\\p{L}]*(?:不(?![同会是支])|别)`;
const DEMAND = `必须|必須|务必|務必|请(?!求)|請(?!求)|应该|應該|应当|(?<![对响相适])应(?![用答])|确保|確保|优先(?![级语])|優先|尽量|盡量|一律|始终|总是|统一(?:使用|用|放)|需要?(?:先|同步|通过|使用|保持|在)|建议|推荐`;
const VERBS =
  '先|只|仅|使用|用(?![于户例途法])|采用|遵循|遵守|保持|运行|執行|执行|添加|新增|编写|更新|检查|确认|阅读|读取|保留|删除|放在|放到|复用|补充|写|将|把';
const BANS = new RegExp(BAN, 'u');
const DEMANDS = new RegExp(`${DEMAND}|^[^\\p{L}]*(?:${VERBS})|[前后後时時][，,]? ?(?:${VERBS})`, 'u');
const HINTS = new RegExp(`${CLAUSE}(?:${VERBS})|使用|采用|遵循|命名|放在|需`, 'u');

function forceOf(prose: string): Force {
  if (/[？?]$|^(?:例如|示例|详见|参见)/.test(prose)) return 'none';
  return BANS.test(prose) || DEMANDS.test(prose) ? 'order' : HINTS.test(prose) ? 'hint' : 'none';
}

function forbids(prose: string): boolean {
  const ban = prose.search(BANS);
  const demand = prose.replace(/[请請](?=勿|不要|避免)|尽量(?=避免|不)|应(?=避免)/, '　').search(DEMANDS);
  return ban >= 0 && (demand < 0 || ban <= demand);
}
