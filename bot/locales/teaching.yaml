# What goes into a lesson's own text.
no_cause: {en: "This community has met this error before, and a moderator recorded the fix.", zh: 本社区遇到过这个报错，管理员记录了解决方法。}
no_purpose: {en: "This has been asked here before, and a moderator recorded the answer.", zh: 本社区有人问过这个问题，管理员记录了解答。}
seen_with: {en: "Seen with: {facts}", zh: "曾出现于：{facts}"}
versions_only: {en: "{name} {first}", zh: "{name} {first}"}
versions_between: {en: "{name} {first} to {last}", zh: "{name} {first} 至 {last}"}
versions_from: {en: "{name} {first} and later", zh: "{name} {first} 及以上"}
versions_until: {en: "{name} {last} and earlier", zh: "{name} {last} 及以下"}

# What members are told.
corrected: {en: A moderator has corrected the answer that I gave you. Please go by this one., zh: 管理员更正了我之前给你的解答，请以这条为准。}
corrected_below: {en: A moderator has corrected this answer. The new one is below., zh: 管理员更正了这条解答，新的解答在下面。}
withdrawn:
  en: "A moderator has withdrawn the answer that I gave you, {title}. If you changed something because of it, you may want to undo that."
  zh: "管理员撤回了我之前给你的解答 {title}。如果你已经按它做了修改，可以考虑还原。"

# The fields.
field_kind: {en: What it answers, zh: 解答什么}
kind_cause: {en: An error, zh: 报错}
kind_how_to: {en: A question, zh: 提问}
field_line: {en: Deciding line, zh: 关键行}
line_hint: {en: Pick the line that shows it is this problem and no other., zh: 选出能确定是这个问题的那一行。}
paste_hint: {en: "Paste the error line, or a whole report.", zh: 粘贴报错行，或整段提问。}
other_lines: {en: Another line of the report, zh: 提问中的其他行}
field_signature: {en: Signature, zh: 报错特征}
signature_hint: {en: "The words to look for, one wording a line. Write ... for what varies.", zh: 要匹配的文字，每行一种写法。会变化的部分用三个点代替。}
field_also: {en: Also needs, zh: 附加条件}
also_hint: {en: "Optional: words that the report must hold too, such as your package's name.", zh: 可选：提问中还必须出现的文字，比如你的包名。}
field_questions: {en: Example questions, zh: 示例提问}
questions_hint: {en: "One a line. Give two or three wordings, in each language that people ask in.", zh: 每行一个。请给出两三种问法，大家常用的语言都写上。}
field_near_misses: {en: Questions it must not answer, zh: 不应匹配的提问}
near_misses_hint: {en: "Optional: similar questions that need another answer, one a line.", zh: 可选：看起来相似、但需要另一种解答的提问，每行一个。}
field_framework: {en: Framework, zh: 框架}
framework_hint: {en: "A name such as pytorch, or any.", zh: 填写框架名，如 pytorch；不限则填 any。}
field_os: {en: OS, zh: 操作系统}
os_hint: {en: "windows, linux or macos, with commas between them, or any.", zh: windows、linux 或 macos，多个用逗号分隔；不限则填 any。}
field_versions: {en: Versions, zh: 版本}
versions_hint: {en: "Such as 2.1 to 2.3, 2.4+, up to 1.13, numpy 2+, or any.", zh: 例如 2.1 至 2.3、2.4+、1.13 及以下、numpy 2+；不限则填 any。}
field_package: {en: Versions of, zh: 版本对应的包}
package_hint: {en: the framework, zh: 所选框架}
field_first: {en: From version, zh: 起始版本}
field_last: {en: Up to version, zh: 截止版本}
range_hint:
  en: "Both ends count, and 2.3 means every 2.3.x. Leave one empty for no limit. A report that gives no version still gets the answer, which names these."
  zh: "两端都包含在内，2.3 表示所有 2.3.x，留空表示不限。没写版本的提问也会得到解答，解答中会注明适用版本。"
versions_seen: {en: "Reported with: {versions}", zh: "提问中出现过：{versions}"}
any: {en: Any, zh: 不限}
field_title: {en: Title, zh: 标题}
title_hint: {en: "What is wrong, in one line.", zh: 用一句话说明问题。}
field_cause: {en: Cause, zh: 原因}
cause_hint: {en: "Optional: why it happens, or what it is for.", zh: 可选：为什么会出错，或者有什么用途。}
field_fix: {en: Fix, zh: 解决方法}
fix_hint: {en: What to do. Put commands in backticks., zh: 应该怎么做。命令请放在反引号里。}

# Why it cannot be saved or published.
needs_line: {en: Give the error line that it answers., zh: 请填写它要解答的报错行。}
needs_questions: {en: Give at least one example question., zh: 请至少填写一个示例提问。}
needs_fix: {en: It has no fix yet. Write one under Fix., zh: 还没有解决方法，请在“解决方法”中填写。}
thread_unanswered: {en: That thread has no answer to teach., zh: 这个帖子里没有可收录的解答。}
broken: {en: This lesson's file is not laid out as a writeup. Mend it in the console., zh: 这条收录的文件格式不完整，请在控制台中修改。}
too_long: {en: "A lesson has at most {limit} characters.", zh: "一条收录最多 {limit} 个字符。"}
too_long_to_send: {en: "The reply would be cut. Shorten the cause or the fix by {excess} characters, or link to the rest.", zh: "回复会被截断。请把原因或解决方法缩短 {excess} 个字符，或改为给出链接。"}
invalid: {en: "Line {line} of the file: {message}", zh: "文件第 {line} 行：{message}"}
inert: {en: "It would never answer: it has no signature, or its status is draft.", zh: 它不会生效：没有报错特征，或 status 为 draft。}
not_in_line: {en: "The signature is not in the deciding line, “{line}”. Correct it, or empty it to have it filled in again.", zh: "关键行“{line}”里找不到这个报错特征。请修改，或清空后让它重新生成。"}
near_miss_matches: {en: "It would answer something that it must not: {message}", zh: "它会解答不该解答的内容：{message}"}
too_many_questions: {en: "Give at most {limit} example questions.", zh: "示例提问最多 {limit} 个。"}
empty_question: {en: "“{question}” does not say what is being asked.", zh: "“{question}”没有说明要问什么。"}
unknown_framework: {en: "There is no framework “{name}”. Use any, or one of: {names}.", zh: "没有“{name}”这个框架。可填 any，或：{names}。"}
unknown_os: {en: "“{name}” is not windows, linux or macos.", zh: "“{name}”不是 windows、linux 或 macos。"}
bad_version: {en: "“{version}” is not a version such as 2.1 or 2.1.2.", zh: "“{version}”不是 2.1 或 2.1.2 这样的版本号。"}
bad_versions: {en: "I cannot read “{versions}”. Write 2.1 to 2.3, 2.4+, up to 1.13, numpy 2+, or any.", zh: "无法识别“{versions}”。请写成 2.1 至 2.3、2.4+、1.13 及以下、numpy 2+ 或 any。"}
bad_package: {en: "“{name}” is not a package's name.", zh: "“{name}”不是包名。"}
versions_reversed: {en: "No version is both {first} or later and {last} or earlier.", zh: "起始版本 {first} 比截止版本 {last} 还高。"}
versions_of_what: {en: "Say what the versions are of: choose one framework, or name a package.", zh: 请说明是谁的版本：选择一个框架，或填写包名。}
broad_many:
  en: "Too broad: it matches {count} different errors. Use more of the error's own words, or fill in Also needs."
  zh: "范围太宽：它匹配了 {count} 种不同的报错。请多保留一些报错原文，或填写“附加条件”。"
broad_family:
  en: "Too broad: this error has many causes. Under Also needs, give words that only reports with this cause hold."
  zh: "范围太宽：这个报错有很多种原因。请在“附加条件”中填写只有这种原因才会出现的文字。"
broad_solved: {en: "Too broad: it would take case {number}, which {name} solved.", zh: "范围太宽：问题 {number} 已由 {name} 解决，却会被它匹配。"}
already_live: {en: That lesson is live already., zh: 这条收录已经发布。}
not_live: {en: That lesson is not live., zh: 这条收录当前未发布。}
not_a_draft: {en: Only a draft can be deleted. Roll a live lesson back instead., zh: 只有草稿可以删除，已发布的收录请使用回滚。}
read_first: {en: "Saved, and not published yet: the preview has changed. Read it, and press Publish again.", zh: 已保存，但尚未发布：预览有变化。请查看后再点一次“发布”。}
saved_with_problems: {en: "Saved, and not published: the preview says what to mend.", zh: 已保存，但没有发布：请按预览中的提示修改。}
conflict: {en: "{name} changed this lesson after you opened it, so yours is not saved yet. Both are below.", zh: "你打开之后，{name} 修改了这条收录，所以你的修改还没有保存。两份内容都在下面。"}

# What a moderator should know first.
masked_link: {en: "The link “{words}” leads to {url}. Check that it is safe.", zh: "链接“{words}”实际指向 {url}，请确认它是安全的。"}
masked_value: {en: "The answer holds {mask}, where a secret or an address was masked. Members will see it just so.", zh: "解答中含有 {mask}，那里的密钥或地址已被脱敏，成员看到的也是这样。"}
unfilled: {en: "The paragraph with {name} will be left out, because the signature gives it no value.", zh: "含有 {name} 的段落不会显示，因为报错特征没有为它提供值。"}
unsafe: {en: "The fix can let a downloaded file run code, or turns off a security check. Say that the source must be trusted.", zh: 这个解决方法可能让下载的文件执行代码，或关闭了安全检查。请注明来源必须可信。}
is_muted: {en: "This lesson is muted, so it answers nobody until you unmute it under Lessons.", zh: 这条收录已被屏蔽，在“收录”页取消屏蔽之前不会解答任何人。}
only_a_wrapper:
  en: This line only says that something else failed, which has many causes. Pick the line that says what, or fill in Also needs.
  zh: 这一行只说明别的地方出了错，可能的原因很多。请选择说明具体错误的那一行，或填写“附加条件”。
loses_to: {en: "Its own example gets {name} instead. Lengthen the signature, or mute that writeup.", zh: "它自己的示例会得到 {name}。请加长报错特征，或屏蔽那个条目。"}
overlaps: {en: "The bot already has an answer to this error: {names}. This lesson will be given in its place.", zh: "这个报错已有解答：{names}。这条收录会取代它。"}
replaces_shipped: {en: "It has the id of the writeup {name}, and replaces it in this community.", zh: "它与条目 {name} 的 id 相同，会在本社区取代那个条目。"}

# The preview.
preview: {en: Preview, zh: 预览}
cannot_publish: {en: It cannot be published yet, zh: 暂时不能发布}
before_publishing: {en: Before you publish, zh: 发布前请注意}
summary: {en: "Stored cases checked: {checked}. It would answer {matched} of them.", zh: "已检查 {checked} 个历史问题，其中 {matched} 个会匹配。"}
summary_waiting: {en: "Open cases that get it when you publish: {count}.", zh: "发布后，{count} 个未关闭的问题会收到这条解答。"}
untried: {en: "{count} more have its signature. Each is diagnosed when you publish.", zh: "另有 {count} 个问题含有这个报错特征，发布时会逐个诊断。"}
the_reply: {en: The reply, zh: 回复效果}
would_match: {en: It matches, zh: 会匹配}
would_not_match: {en: It does not match, zh: 不会匹配}
other_errors: {en: Other errors that the signature matches, zh: 这个特征还会匹配的其他报错}
everyday: {en: Any program can print this., zh: 任何程序都可能出现这个报错。}
and_more: {en: "and {count} more", zh: "还有 {count} 个"}
thread: {en: learned thread, zh: 已学习的帖子}
as_candidate: {en: offered as unconfirmed, zh: 作为未确认的解答给出}
has_fact: {en: "has {fact}", zh: "环境为 {fact}"}
lacks_version: {en: "gives no {name} version", zh: "未提供 {name} 版本"}
lacks_os: {en: gives no OS, zh: 未提供操作系统}
miss_wording: {en: does not hold the signature, zh: 不含这个报错特征}
miss_other: {en: "gets {name}", zh: "会得到 {name}"}
miss_ruled_out: {en: "holds the signature, but not as the error that ended the run, or was ruled out", zh: 含有这个特征，但不是导致失败的报错，或已被排除}
miss_retracted: {en: "the lesson was retracted for this error: undo that in the list of lessons", zh: 已对这个报错撤回过本条目，可在收录列表中撤销}
miss_meaning: {en: asks something else, zh: 问的是别的事}
recipients: {en: "Got the earlier version: {count}", zh: "收到过旧版本的问题：{count} 个"}
news_changed: {en: gets the new text, zh: 会收到新内容}
news_withdrawn: {en: is told that it is withdrawn, zh: 会收到撤回通知}
did_not_help: {en: "said it didn't help", zh: 曾反馈没有帮助}
tell: {en: Tell them when I publish, zh: 发布时通知他们}
do_not_tell: {en: Do not tell them, zh: 不通知}
try_report: {en: Try it on a report, zh: 用一段提问试试}
try_hint: {en: Paste a report or a question to see what the bot would say., zh: 粘贴一段提问，看看机器人会怎么回答。}
trial_match: {en: This report gets this lesson., zh: 这段提问会得到这条解答。}
trial_candidate: {en: "This report gets this lesson, marked as unconfirmed.", zh: 这段提问会得到这条解答，但会标为未确认。}
trial_miss: {en: "This report does not get this lesson: it {reason}.", zh: "这段提问不会得到这条解答：{reason}。"}
trial_failed: {en: "The preview could not be updated. Your session may have ended, so copy your text before you leave.", zh: 预览未能更新。登录可能已过期，离开前请先复制你的内容。}

# The console's pages.
lessons_note: {en: What this community has taught the bot. No other sees it., zh: 本社区教给机器人的条目，其他社区看不到。}
none_yet: {en: Nothing yet. Open an answered case and press Teach the fix., zh: 还没有内容。打开一个已解答的问题，点“收录解答”。}
new_lesson: {en: New lesson, zh: 新建收录}
earlier_versions: {en: "Earlier versions ({count})", zh: "历史版本（{count}）"}
from_thread: {en: Teach from a learned thread, zh: 从已学习的帖子收录}
thread_words: {en: An error or a few words, zh: 报错或关键词}
find: {en: Find, zh: 查找}
no_threads: {en: No answered thread was found., zh: 没有找到已解答的帖子。}
make_lesson: {en: Make it a lesson, zh: 整理成条目}
step_when: {en: When to answer, zh: 何时解答}
step_where: {en: Where it applies, zh: 适用范围}
step_answer: {en: The answer, zh: 解答内容}
file: {en: Writeup file, zh: 条目文件}
as_file: {en: Edit as a file, zh: 以文件形式编辑}
as_form: {en: Back to the form, zh: 返回表单}
holds_more: {en: "The file holds more than this form shows, such as further rules or a second language. That is kept as it is.", zh: 文件里还有表单未显示的内容，比如其他规则或另一种语言，这些内容会原样保留。}
format_help: {en: How to write it, zh: 格式说明}
format_text:
  en: |-
    - `messages`: the error's own words, one wording a line. `...` stands for a part that varies.
    - `examples`: reports that must get this answer. `near_misses`: reports that must not.
    - `excludes`: words that rule this cause out. `applies`: the versions and systems that it is for.
    - Below the second `---`: a `# Title`, then `## Cause` and `## Fix` in Markdown.
    - For Chinese, add a second title with `## 原因` and `## 解决方法`.
  zh: |-
    - `messages`：报错原文，每行一种写法，会变化的部分用 `...` 代替。
    - `examples`：必须得到这条解答的提问。`near_misses`：不能得到这条解答的提问。
    - `excludes`：出现这些词就排除这个原因。`applies`：适用的版本和系统。
    - 第二个 `---` 之后：先写 `# 标题`，再用 Markdown 写 `## 原因` 和 `## 解决方法`。
    - 如需英文，再加一个标题，并写 `## Cause` 和 `## Fix`。
has_newer: {en: This lesson has a newer version. Open it., zh: 这条收录有更新的版本，点此打开。}
theirs: {en: "What {name} saved", zh: "{name} 保存的内容"}
yours: {en: What you wrote, zh: 你写的内容}
merged_note: {en: "The form has your changes, and theirs where you changed nothing. Save again when it reads as it should.", zh: 表单里是你的修改；你没改动的字段已采用对方的内容。确认无误后请再次保存。}
replace_note: {en: Saving again replaces their text with yours., zh: 再次保存会用你的内容覆盖对方的修改。}
empty: {en: (empty), zh: （空）}
save: {en: Save draft, zh: 保存草稿}
update_preview: {en: Update the preview, zh: 更新预览}
publish: {en: Publish, zh: 发布}
publish_changes: {en: Publish changes, zh: 发布修改}
publish_quietly: {en: Publish quietly, zh: 发布但不通知}
delete_draft: {en: Delete draft, zh: 删除草稿}
confirm_delete: {en: Delete this draft for good?, zh: 确定永久删除这份草稿？}
roll_back: {en: Roll back, zh: 回滚}
roll_back_quietly: {en: Roll back quietly, zh: 回滚但不通知}
roll_back_note:
  en: "Rolling back restores the version before, if there is one, and corrects the replies in open cases. Everyone who got this version is told, unless you roll back quietly."
  zh: "回滚会恢复上一个版本（如果有），并更正未关闭问题中的回复。收到过这个版本的人都会收到通知，除非选择不通知。"
confirm_roll_back: {en: Roll this lesson back?, zh: 确定回滚这条收录？}
done_save: {en: Saved as a draft. It answers nobody until you publish it., zh: 已保存为草稿，发布之前不会解答任何人。}
done_unchanged: {en: Nothing has changed since it was saved., zh: 内容与已保存的相同。}
done_publish: {en: Published. Everyone who is waiting gets the answer., zh: 已发布，正在等待的人都会收到解答。}
done_roll_back: {en: Rolled back. Open cases that got this answer are being corrected., zh: 已回滚，正在更正收到这条解答的未关闭问题。}
done_delete: {en: The draft is deleted., zh: 草稿已删除。}

# The screens in chat.
title: {en: "Lesson {number} ({stage})", zh: "收录 {number}（{stage}）"}
list_title: {en: Lessons and corrections, zh: 收录与更正}
none_in_chat: {en: Nothing yet. Use `/teach` on an answered case., zh: 还没有内容。可以对已解答的问题使用 `/teach`。}
published: {en: "**Published.** Open cases being told now: {waiting}.", zh: "**已发布**，正在通知 {waiting} 个未关闭的问题。"}
tell_in_chat: {en: "**Publish** tells them, and **Publish quietly** does not.", zh: 点**发布**会通知他们，点**发布但不通知**则不会。}
conflict_in_chat: {en: "To keep yours, press {label} and send it again.", zh: "如果要用你的内容，请点“{label}”再提交一次。"}
to_how_to: {en: Make it a how-to, zh: 改为提问类}
to_cause: {en: Make it an error, zh: 改为报错类}
button_line: {en: "Line {index}", zh: "第 {index} 行"}
all_lessons: {en: All lessons, zh: 全部收录}
button_open: {en: "Open {index}", zh: "打开 {index}"}
button_undo: {en: "Undo {index}", zh: "撤销 {index}"}
