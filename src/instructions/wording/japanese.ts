import type { Force, Language } from './types.js';

export const japanese: Language = {
  fits: (prose) => /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(prose),
  forceOf,
  forbids,
};

const ORDER =
  /(?:こと|ください|下さい|なさい|ましょう|べき(?:です|だ)?|必要があ(?:る|ります)|なければな(?:らない|りません)|いけ(?:ない|ません)|(?:禁止|厳禁|必須|推奨|不可|NG)(?:です|とする|します)?|[をにで](?:使用|利用|付与|記述|記載|実行|統一|優先|配置|追加|更新|確認|遵守|準拠))$|必ず|絶対に|禁止/;
const PLAIN_VERB =
  /(?:する|[使従行扱]う|[書置]く|残す|[避付つ分]ける|守る|保つ|入れる|[せわえ]る|める|[しかわさらまけれせめえ]ない)$/;
const DESCRIBES =
  /(?:ため|から|てい(?:る|ない|ます|ません)|でき(?:る|ない|ます)|され(?:る|ない|ます)|があ(?:る|ります)|にあります|になる|[はが]ない)$/;
const NEGATIVE =
  /(?:(?:ない|ません)(?:こと|で(?:ください|下さい)|ように\p{L}{0,8})?|(?:禁止|厳禁|不可|NG|非推奨|アンチパターン)(?:です|とする|します)?|避け(?:る|ること|ます|てください))$/u;

function forceOf(prose: string): Force {
  const ending = endingOf(prose);
  if (/^(?:例|理由|参考)\d?[:：]/.test(prose) || /参照(?:して)?(?:ください)?$/.test(ending)) return 'none';
  if (ORDER.test(ending)) return 'order';
  if (DESCRIBES.test(ending)) return 'none';
  if (PLAIN_VERB.test(ending)) return 'order';
  return /(?:ます|ません|形式|のみ|だけ|経由|[うくすつむぐぶる])$|全て|すべて|常に|ではなく/.test(ending)
    ? 'hint'
    : 'none';
}

function forbids(prose: string): boolean {
  const ending = endingOf(prose);
  return (NEGATIVE.test(ending) && !/なければ|なくては|忘れ/.test(ending)) || /^[^、]{0,20}禁止[:：]/.test(prose);
}

/** In Japanese the verb comes last, so this removes the remarks and punctuation that may follow it. */
export function endingOf(prose: string): string {
  return prose
    .replace(/（[^（）]*）|\([^()]*\)/g, '')
    .replace(/ ?—.*| → [§#[].*/, '')
    .replace(/[。.:：！!\s]+$/, '');
}
