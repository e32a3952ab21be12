# A key that starts with error_ ends with the API's code for that refusal.
error_bad_json: {en: "The body is not valid JSON in UTF-8.", zh: 请求体不是有效的 UTF-8 JSON。}
error_no_text: {en: 'The body must be a JSON object with a "text" string.', zh: 请求体必须是含有字符串 "text" 的 JSON 对象。}
error_too_large: {en: That is over the limit of 10 MB. Send the part of the log around the first error., zh: 超过了 10 MB 的上限。请只发第一个报错附近的日志。}
error_form_too_large: {en: "The text and files together are over the limit of {limit} MB. Send less at a time.", zh: "文字和文件合计超过了 {limit} MB 的上限。请分几次发送。"}
error_damaged: {en: The database is damaged. The operator has to restore it., zh: 数据库已损坏，需要管理员恢复。}
error_too_slow: {en: The upload took more than two minutes., zh: 上传超过了两分钟。}
error_rate_limited: {en: Too many requests. Please wait a moment and send it again., zh: 请求太频繁，请稍后再发。}
error_busy: {en: Too many reports are waiting. Please try again in a moment., zh: 等待处理的请求太多，请稍后再试。}
error_unavailable: {en: The database is unavailable. Please try again in a moment., zh: 数据库暂时不可用，请稍后再试。}
error_not_found: {en: There is nothing at this address., zh: 这个地址没有内容。}
error_bad_method: {en: This address does not take that HTTP method., zh: 这个地址不支持该 HTTP 方法。}
error_internal: {en: Something went wrong on the server. It is logged for the operator., zh: 服务器出错了，错误已记入日志。}
error_cross_site: {en: "That form came from another site, so nothing was done.", zh: 表单来自其他网站，未做任何操作。}
error_stale_form: {en: "That form is out of date, or cookies are blocked. Reload the page and try again.", zh: 表单已过期，或浏览器禁用了 Cookie。请刷新页面后重试。}
error_bad_form: {en: That form could not be read., zh: 无法读取这个表单。}
error_signed_out: {en: Sign in to use the console, zh: 请先登录控制台}
your_text: {en: "Your text, so that you can copy it:", zh: 你填写的内容，可以复制保存：}

nav_ask: {en: Diagnose, zh: 诊断}
nav_kb: {en: Knowledge base, zh: 知识库}
nav_console: {en: Console, zh: 控制台}
nav_queue: {en: Queue, zh: 队列}
nav_lessons: {en: Lessons, zh: 收录}
nav_stats: {en: Statistics, zh: 统计}
nav_log: {en: Action log, zh: 操作日志}
ago: {en: "{time} ago", zh: "{time}前"}
all: {en: All, zh: 全部}
cancel: {en: Cancel, zh: 取消}
copy: {en: Copy, zh: 复制}
copied: {en: Copied, zh: 已复制}
search: {en: Search, zh: 搜索}
send: {en: Send, zh: 发送}
nothing_found: {en: Nothing matches., zh: 没有符合条件的内容。}
no_text: {en: (no text), zh: （没有文字）}

home_title: {en: Paste an error. Get its cause and fix., zh: 粘贴报错，查到原因和解决方法}
home_intro:
  en: "I am a bot, and I answer only from {count} writeups and from tables of versions. When I don't know, I say so."
  zh: "我是机器人，只根据 {count} 个整理好的条目和版本对照表回答，不知道就会直说。"
home_privacy:
  en: "Secrets that I recognise are masked. The text is kept for {days} days, and this bot's operator and moderators can read it. Images are not kept."
  zh: "能识别的密钥会先打码。文字保存 {days} 天，本机器人的运维者和管理员可以查看。图片不保存。"
your_error: {en: "The whole error, and what you ran", zh: 完整报错和你运行的内容}
your_message: {en: "Answer, add details or paste another error", zh: 回答问题、补充信息，或粘贴另一个报错}
attach: {en: "Logs, notebooks or screenshots, up to 10 MB", zh: 日志、notebook 或截图，最大 10 MB}
diagnose: {en: Diagnose, zh: 开始诊断}
reading: {en: Reading…, zh: 正在读取…}
forget: {en: Delete this conversation, zh: 删除这段对话}
you: {en: You, zh: 你}
bot: {en: tracemedic (bot), zh: tracemedic（机器人）}

kb_hint: {en: An error or a symptom, zh: 报错里的关键词，或者问题的现象}
kb_count: {en: "Writeups: {count}", zh: "共 {count} 个条目"}
any_framework: {en: General, zh: 通用}
kind_cause: {en: Known cause, zh: 已知原因}
kind_guide: {en: Guide, zh: 排查指南}
kind_how-to: {en: How-to, zh: 操作方法}
looks_like: {en: What it looks like, zh: 报错示例}
sources: {en: Sources, zh: 来源}
not_sure: {en: Errors that look alike often have different causes., zh: 看起来相似的报错，原因往往不同。}
paste_yours: {en: Paste yours to check., zh: 粘贴你的报错来确认。}

sign_in: {en: Sign in, zh: 登录}
sign_out: {en: Sign out, zh: 退出}
sign_in_title: {en: Sign in to the console, zh: 登录控制台}
sign_in_once: {en: "This link works once. It signs this browser in for 12 hours.", zh: 链接只能使用一次。登录后，这个浏览器 12 小时内有效。}
for_moderators: {en: Moderators, zh: 管理员}
for_operator: {en: The operator, zh: 运维者}
moderators_way: {en: "Send `/console` in your server or group. The bot gives you a link privately.", zh: "在你的服务器或群组里发送 `/console`，机器人会私下发给你登录链接。"}
operator_way: {en: "Run `tracemedic console` where the bot runs.", zh: "在运行机器人的机器上执行 `tracemedic console`。"}
communities: {en: Communities, zh: 社区}
public_page: {en: Public web page, zh: 公开网页}
no_communities: {en: "None yet. One appears when the bot first hears from a server, a group or the public page.", zh: 还没有社区。机器人第一次收到服务器、群组或公开网页的消息后，就会出现在这里。}
linking: {en: "`tracemedic community link` gives several of these one queue.", zh: "用 `tracemedic community link` 可以让多个社区共用一个队列。"}

group_count: {en: "groups: {count}", zh: "共 {count} 组"}
queue_hint: {en: "Words in the error, or #12 for a case", zh: "报错关键词，或用 #12 打开问题"}
all_frameworks: {en: All frameworks, zh: 全部框架}
filter: {en: Filter, zh: 筛选}
person: {en: person, zh: 人}
people: {en: people, zh: 人}
first_reported: {en: "first reported {time} ago", zh: "最早出现于 {time}前"}
queue_clear: {en: Nobody is waiting., zh: 没有人在等待。}
group: {en: Group, zh: 同组问题}
group_of: {en: "Group ({count} open)", zh: "同组问题（{count} 个未关闭）"}
similar: {en: Groups that read alike, zh: 相似的分组}
similar_note: {en: Only a suggestion. They may have another cause., zh: 仅供参考，原因可能不同。}
teach_note: {en: "A lesson answers everyone here, and whoever reports it next.", zh: 收录之后，这里的所有人和以后遇到的人都会得到解答。}
answer_ticked: {en: Answer the ticked cases, zh: 回复勾选的问题}
close_ticked: {en: Close the ticked cases as, zh: 关闭勾选的问题}
confirm_many: {en: Do this to every ticked case?, zh: 对所有勾选的问题执行此操作？}
nothing_chosen: {en: Tick at least one case., zh: 请至少勾选一个问题。}

answer_hint: {en: Markdown. The bot posts it under your name., zh: 支持 Markdown，机器人会以你的名义发出。}
send_reply: {en: Send reply, zh: 发送回复}
ask_environment: {en: Ask for versions, zh: 索要环境信息}
nearest: {en: Nearest writeups, zh: 最接近的条目}
find_another: {en: Find another by words or id, zh: 按关键词或 id 查找其他条目}
reasoning: {en: The bot's reasoning, zh: 机器人的判断过程}
reasoning_note: {en: with what it knows now, zh: 按当前的知识重新判断，以英文显示}
bug_report: {en: Bug report, zh: 问题报告}
teach: {en: Teach the fix, zh: 收录解答}
close_as: {en: Close as, zh: 关闭为}
duplicate: {en: Duplicate, zh: 重复}
original_hint: {en: Number of the original, zh: 原问题的编号}
mute_here: {en: Mute here, zh: 在此静音}
unmute_here: {en: Unmute here, zh: 取消静音}
mute_writeup: {en: Mute this writeup, zh: 屏蔽这个条目}
confirm_retract: {en: "Withdraw this answer, and stop the bot giving it to this error?", zh: 撤回这条解答，并且不再对这个报错给出它？}
confirm_mute: {en: "Stop using {name} anywhere in this community?", zh: "在本社区停用 {name}？"}
role_moderator: {en: moderator, zh: 管理员}
role_member: {en: member, zh: 成员}
environment: {en: Environment, zh: 运行环境}
no_environment: {en: The report says nothing about it., zh: 提问中没有环境信息。}
history: {en: History, zh: 处理记录}
more_facts: {en: "Packages and other facts ({count})", zh: "依赖包和其他信息（{count}）"}
field_has_gpu: {en: Has a GPU, zh: 有显卡}
field_compute_capability: {en: Compute capability, zh: 算力}
field_cuda_ceiling: {en: Driver's newest CUDA, zh: 驱动支持的最高 CUDA}
field_gpu_fit: {en: GPU and build, zh: 显卡与安装包}
field_non_ascii_path: {en: Non-ASCII path, zh: 非 ASCII 路径}
origin_default: {en: channel's default, zh: 频道默认值}
origin_saved: {en: saved earlier, zh: 之前保存的}
origin_dated: {en: dated by the traceback, zh: 由调用栈推断}
origin_inferred: {en: inferred, zh: 推断}
origin_stated: {en: stated, zh: 提问中写明}
origin_answered: {en: answered when asked, zh: 追问后回答}

corrections: {en: Corrections, zh: 更正}
corrections_note: {en: Muted writeups and retracted answers, zh: 被屏蔽的条目和被撤回的解答}
writeup_id: {en: A writeup's id, zh: 条目 id}
undo: {en: Undo, zh: 撤销}
save: {en: Save and replay, zh: 保存并回放}
test: {en: Test, zh: 测试}

stat_reports: {en: Reports, zh: 问题数}
stat_answered: {en: Answered by the bot, zh: 机器人给出解答}
stat_confirmed: {en: Confirmed, zh: 确认有效}
stat_unconfirmed: {en: Unconfirmed, zh: 尚未确认}
stat_rejected: {en: Rejected or retracted, zh: 无效或被撤回}
stat_wrong: {en: Wrong answers, zh: 错误解答}
stat_queued: {en: Still in the queue, zh: 仍在队列中}
stat_human: {en: Time to a human, zh: 等待人工的时间}
stat_human_minutes: {en: "Time to a human, in minutes", zh: 等待人工的时间（分钟）}
stat_human_hours: {en: "Time to a human, in hours", zh: 等待人工的时间（小时）}
about_reports: {en: By the UTC day on which a case was opened, zh: 按提问日期（UTC）统计}
about_answered: {en: "Confirmed only if the asker marked it solved, with no help from a person", zh: 只有提问者本人标记已解决、且没有人工帮助，才算确认有效}
about_wrong: {en: "A sure answer did not help, or one was retracted", zh: 确定的解答没有帮助，或解答被撤回}
about_human: {en: The median wait for a moderator's first answer, zh: 从提问到管理员首次回复的中位数}
about_unknowns: {en: The commonest errors that the bot did not settle, zh: 机器人没能解决的高频报错}
as_table: {en: The figures as a table, zh: 以表格查看}
day: {en: Day, zh: 日期}

done_claim: {en: The case is yours., zh: 你已认领这个问题。}
done_release: {en: Released., zh: 已取消认领。}
done_retry: {en: It is being sent again., zh: 正在重新发送。}
done_give_up: {en: It stays unsent., zh: 不再发送。}
done_answer_and_close: {en: Closed. Your reply is on its way., zh: 已关闭，回复正在发送。}
done_answer: {en: Your reply is on its way., zh: 回复正在发送。}
done_send_writeup: {en: The writeup is on its way., zh: 条目正在发送。}
done_request_environment: {en: The bot is asking for the environment., zh: 机器人正在索要环境信息。}
done_send_quotation: {en: The quotation is on its way., zh: 引用正在发送。}
done_hide_quotation: {en: That is no longer quoted in this community. Undo it under Lessons., zh: 本社区不会再引用这段内容，可在“收录”页撤销。}
done_unhide_quotation: {en: It may be quoted again., zh: 已恢复引用。}
done_close: {en: Closed., zh: 已关闭。}
done_reopen: {en: Reopened., zh: 已重新打开。}
done_retract: {en: "Retracted. A lesson or writeup stays retracted for this report, even after an edit, until you undo that under Lessons.", zh: 已撤回。条目即使之后被修改，也不会再用于这段提问，除非在“收录”页撤销。}
done_approve: {en: Approved. The reply is on its way., zh: 已批准，回复正在发送。}
done_discard: {en: Discarded., zh: 已丢弃。}
done_mute: {en: The bot will stay quiet here., zh: 机器人不会再在这里发言。}
done_unmute: {en: The bot may speak here again., zh: 已恢复机器人在这里的发言。}
done_mute_writeup: {en: That writeup is muted in this community. Undo it under Lessons., zh: 已在本社区屏蔽这个条目，可在“收录”页撤销。}
done_drop_correction: {en: Undone., zh: 已撤销。}
done_forget: {en: Your conversation is deleted., zh: 对话已删除。}
done_sign_out: {en: You have signed out., zh: 你已退出登录。}

log_note: {en: "What moderators did, here and in chat", zh: 管理员在这里和聊天中的操作}
log_claim: {en: claimed, zh: 认领了}
log_release: {en: released, zh: 取消了认领}
log_retry: {en: sent a refused message again, zh: 重新发送了未送达的消息}
log_give_up: {en: left a refused message unsent, zh: 放弃了未送达的消息}
log_answer: {en: answered, zh: 回复了}
log_send_quotation: {en: sent a quotation, zh: 发送了一段引用}
log_hide_quotation: {en: hid a thread or page, zh: 隐藏了一个帖子或页面}
log_unhide_quotation: {en: restored a thread or page, zh: 恢复了一个帖子或页面}
log_forum: {en: changed the help-forum settings, zh: 修改了论坛设置}
log_mark_solution: {en: marked a solution, zh: 标记了解决方案}
log_learn: {en: changed learning from a channel, zh: 修改了频道的学习设置}
log_send_writeup: {en: sent a writeup, zh: 发送了条目}
log_request_environment: {en: asked for the environment, zh: 索要了环境信息}
log_close: {en: closed, zh: 关闭了}
log_reopen: {en: reopened, zh: 重新打开了}
log_retract: {en: retracted an answer, zh: 撤回了解答}
log_approve: {en: approved a reply, zh: 批准了回复}
log_discard: {en: discarded a reply, zh: 丢弃了回复}
log_mute: {en: muted the bot, zh: 让机器人静音}
log_unmute: {en: unmuted the bot, zh: 取消了静音}
log_mute_writeup: {en: muted a writeup, zh: 屏蔽了条目}
log_unmute_writeup: {en: unmuted a writeup, zh: 恢复了条目}
log_escalate: {en: drafted a bug report, zh: 生成了问题报告}
log_no_help: {en: marked an answer as no help, zh: 将解答标记为没有帮助}
log_call_human: {en: asked for a human, zh: 请求了人工}
log_draft: {en: drafted a lesson, zh: 起草了收录}
log_edit_lesson: {en: edited a lesson, zh: 编辑了收录}
log_delete_draft: {en: deleted a draft, zh: 删除了草稿}
log_publish: {en: published a lesson, zh: 发布了收录}
log_roll_back: {en: rolled a lesson back, zh: 回滚了收录}
log_drop_correction: {en: undid a correction, zh: 撤销了更正}
log_channel: {en: set up a channel, zh: 修改了频道设置}
log_alerts: {en: changed where notices go, zh: 修改了通知位置}
log_template: {en: edited a report template, zh: 修改了提问模板}
log_add_source: {en: added a source, zh: 添加了来源}
log_refresh_source: {en: had a source read again, zh: 重新读取了来源}
log_remove_source: {en: removed a source, zh: 移除了来源}
log_sign_in_link: {en: asked for a sign-in link, zh: 获取了登录链接}

send_quotation: {en: Send this quotation, zh: 发送这段引用}
teach_quotation: {en: Make it a lesson, zh: 整理成条目}
hide_quotation: {en: Hide, zh: 隐藏}
hidden_quotation: {en: Hidden from replies, zh: 已隐藏，不再引用}
quoted_in_reply: {en: In the reply, zh: 已在回复中引用}
failing: {en: Answers that fail most, zh: 最常无效的解答}
about_failing: {en: "People, over all time. Mute one under Lessons", zh: 按人数统计，不限时间。可在“收录”页屏蔽}
failing_answer: {en: Answer, zh: 解答}
failing_failed: {en: Did not help or retracted, zh: 无效或被撤回}
failing_helped: {en: Solved, zh: 已解决}
