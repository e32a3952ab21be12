recognised: {en: Recognised, zh: 识别到}
cause: {en: Cause, zh: 原因}
affects: {en: Affects, zh: 影响版本}
fix: {en: Fix, zh: 解决方法}
check: {en: Check, zh: 验证}
meaning: {en: What it means, zh: 这是什么意思}
next_step: {en: What to do next, zh: 下一步}
purpose: {en: What it is for, zh: 用途}
steps: {en: How, zh: 做法}
questions: {en: To be sure, zh: 需要确认}
lacking: {en: Please add, zh: 请补充}
guide_title: {en: "{title} (cause not yet known)", zh: "{title}（具体原因待查）"}
possible_title: {en: "Not confirmed: this may be the cause", zh: "尚未确认：可能是这个原因"}
possible_how_to_title: {en: "Not confirmed: this may be what you are asking", zh: "尚未确认：你问的可能是这个"}
possibles_title: {en: "Not confirmed: it may be one of these", zh: "尚未确认：可能是以下原因之一"}
if_so: {en: "If so: ", zh: "如果是："}
unknown_title: {en: I don't know this one yet, zh: 这个问题我还不认识}
unknown: {en: "Nothing that I know fits, and I would rather not guess.", zh: "已知的原因都对不上，我就不乱猜了。"}
chat:
  en: "That doesn't look like a problem report. Paste the error, or say what goes wrong."
  zh: "这看起来不像是问题反馈。请贴上报错，或者说说哪里不对。"
your_version: {en: "You have {name} {version}.", zh: "你的 {name} 版本是 {version}。"}
your_version_fixed: {en: "You have {name} {version}; fixed in {fixed}.", zh: "你的 {name} 版本是 {version}，{fixed} 已修复。"}
fixed_in: {en: "Fixed in {fixed}.", zh: "{fixed} 已修复。"}
your_frame: {en: "The last line of your own code is {place}.", zh: "你自己的代码最后执行到 {place}。"}
other_error:
  en: "I have not answered the other error in your message. If it remains, send it by itself:"
  zh: "消息里的另一个报错我还没有回答。如果它还在，请单独发给我："
source: {en: "Source: {url}", zh: "来源：{url}"}
forum_post: {en: a forum post, zh: 论坛帖子}
verified: {en: "Reproduced and fixed on {name} {version}", zh: "已在 {name} {version} 上复现并验证"}
verified_beside: {en: "Reproduced and fixed in a {name} {version} environment", zh: "已在装有 {name} {version} 的环境中复现并验证"}
reproduced: {en: Reproduced, zh: 已复现}
maintainer: {en: Writeup confirmed by a maintainer, zh: 条目经维护者确认}
docs: {en: From the documentation or source code, zh: 依据官方文档或源码}
reporter: {en: Writeup confirmed by a user who had it, zh: 条目经遇到此问题的用户确认}
inferred: {en: "Inferred, not confirmed upstream", zh: 根据线索推断，未经官方确认}
