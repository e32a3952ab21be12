not_a_moderator: {en: Only this community's moderators can do that., zh: 只有本社区的管理员可以这样做。}
not_in_private: {en: Use this command in the server or group that you moderate., zh: 请在你管理的服务器或群组里使用这条命令。}
rights_unknown: {en: I cannot check your rights just now. Please try again in a moment., zh: 暂时无法确认你的权限，请稍后再试。}
link_expired: {en: This link has been used or has expired. Get a new one with /console., zh: 链接已使用或已过期，请用 /console 重新获取。}
no_console: {en: The console has no address. The operator needs to set public_url., zh: 控制台还没有地址，需要运维者设置 public_url。}
console_link:
  en: "[Sign in to the console]({url})\nThe link works once, for {minutes} minutes. Do not share it."
  zh: "[登录控制台]({url})\n链接只能使用一次，{minutes} 分钟内有效，请勿转发。"

status_quiet: {en: not a report, zh: 不是提问}
status_unanswered: {en: unanswered, zh: 未解答}
status_fix_failed: {en: fix failed, zh: 方法无效}
status_wants_human: {en: asked for a human, zh: 请求人工}
status_held: {en: awaiting approval, zh: 待审核}
status_waiting: {en: waiting for the user, zh: 等待用户}
status_guided: {en: guide or quotation, zh: 仅有指引或引用}
status_answered: {en: answered by the bot, zh: 机器人已回复}
status_helped: {en: answered by a moderator, zh: 管理员已回复}
status_solved: {en: solved, zh: 已解决}
status_duplicate: {en: duplicate, zh: 重复}
status_upstream: {en: upstream, zh: 上游问题}
status_stale: {en: stale, zh: 已过期}
filter_all: {en: To do, zh: 全部待办}
filter_wants_human: {en: Need a human, zh: 需要人工}
filter_unanswered: {en: Unanswered, zh: 未解答}
filter_waiting: {en: Waiting for user, zh: 等待用户}
filter_mine: {en: Mine, zh: 我的}
filter_rejected: {en: Rejected answers, zh: 无效的解答}
filter_failed: {en: Not delivered, zh: 未送达}
filter_open: {en: All open, zh: 全部未关闭}
filter_closed: {en: Closed, zh: 已关闭}
filter_answered: {en: Unconfirmed, zh: 待确认}
minutes: {en: "{count} min", zh: "{count} 分钟"}
hours: {en: "{count} h", zh: "{count} 小时"}
days: {en: "{count} days", zh: "{count} 天"}

queue_title: {en: "{shown} ({total})", zh: "{shown}（{total}）"}
queue_empty: {en: Nothing here., zh: 这里没有内容。}
group_line: {en: "{index}. Waiting {waited}, {people} affected", zh: "{index}. 已等待 {waited}，{people} 人遇到"}
group_title: {en: "{shown}, with this error ({total})", zh: "同一报错：{shown}（{total}）"}
case_title: {en: "Case {number}", zh: "问题 {number}"}
claimed_by: {en: "claimed by {name}", zh: "{name} 已认领"}
offered: {en: Answers given, zh: 给出过的解答}
offer_rejected: {en: did not help, zh: 没有帮助}
offer_retracted: {en: retracted, zh: 已撤回}
offer_chosen: {en: "sent by {name}", zh: "由 {name} 发送"}
did_not_help: {en: "did not help: {title}", zh: "没有帮助：{title}"}
last_from_moderator: {en: Latest from a moderator, zh: 管理员的最新回复}
held_reply: {en: Held reply, zh: 待审核的回复}
escalated: {en: "Here is the bug report, with secrets masked. Read it before you file it.", zh: 这是已脱敏的问题报告，提交前请先检查一遍。}
answer_from: {en: "Moderator {name} answers:", zh: "管理员 {name} 的回复："}
duplicate_of: {en: "See case {number}.", zh: "请看问题 {number}。"}
report_log: {en: Report and log, zh: 问题描述和日志}
report_cpu_only: {en: "None: it ran on a CPU", zh: 无，在 CPU 上运行}
report_missing: {en: (not given), zh: （未提供）}

delivery_line: {en: "Delivery: {state}", zh: "发送状态：{state}"}
delivery_sending: {en: sending, zh: 正在发送}
delivery_delayed: {en: "delayed, trying again", zh: 发送延迟，正在重试}
delivery_delivered: {en: delivered, zh: 已送达}
delivery_failed: {en: not delivered, zh: 未送达}
delivery_edit_failed: {en: its latest change was refused, zh: 最新的修改未送达}
delivery_absent: {en: not in the chat, zh: 不在聊天中}
nothing_failed: {en: No refused message is waiting there any more., zh: 那里已经没有发送失败的消息了。}

not_done: {en: Not done, zh: 未执行}
unsent: {en: "Your reply, which was not sent", zh: 你的回复（未发送）}
unsent_in_file: {en: Copy it from your own message or the attached file., zh: 可以从你发的消息或附件里复制。}
changed: {en: "Since you opened it, {changes}. Nothing was done.", zh: "在你打开之后，{changes}，因此没有执行操作。"}
changed_meanwhile: {en: "Since you opened it, {changes}.", zh: "在你打开之后，{changes}。"}
changed_joint: {en: " and ", zh: "，"}
changed_author: {en: its author has written again, zh: 提问者又发了消息}
changed_moderator: {en: another moderator has replied, zh: 另一位管理员已经回复}
changed_answer: {en: its answer has changed, zh: 解答有变化}
changed_status: {en: "its status has become “{status}”", zh: "状态已变为“{status}”"}
changed_owner: {en: its owner has changed, zh: 认领人有变化}
batch_done: {en: "{cases}: {result}", zh: "{cases}：{result}"}
batch_skipped: {en: "Nothing was done to these cases. Look at them, and press again to go ahead.", zh: 以下问题没有执行操作。查看后可以再按一次。}
close_sends: {en: A typed reply is sent first., zh: 已输入的回复会先发出。}
asked_versions: {en: asked for versions, zh: 已索要环境信息}
offer_why: {en: Why it was given, zh: 给出它的理由}
offer_text: {en: What it said, zh: 原来的内容}
offer_overwritten: {en: "An earlier answer, since replaced", zh: 之前的解答（已被替换）}

to_teach_note: {en: "What most people asked in the last {days} days, and the bot could not settle.", zh: "最近 {days} 天里问的人最多、而机器人没能解决的问题。"}
gap_alike: {en: "Also asked as:", zh: 其他问法：}
gap_last: {en: "last asked {time} ago", zh: "最近一次在 {time}前"}
gap_weak: {en: weak match, zh: 相关度较低}
gap_nothing_near: {en: No learned thread or page is near it., zh: 没有相近的已学习帖子或页面。}
to_teach: {en: To teach, zh: 待收录}
gap_line: {en: "{index}. Asked by {people}", zh: "{index}. {people} 人问过"}
gap_has_answer: {en: "A person answered it in case {number}.", zh: "问题 {number} 中已有人解答。"}
gap_nearest: {en: "Nearest: {title}", zh: "相近内容：{title}"}
no_gaps: {en: "Nothing from the last {days} days is left without an answer.", zh: "最近 {days} 天的提问都有解答。"}

button_open: {en: Open the case, zh: 打开问题}
button_open_group: {en: Open the group, zh: 查看这组问题}
button_message: {en: Go to the message, zh: 查看原消息}
button_previous: {en: Previous, zh: 上一页}
button_next: {en: Next, zh: 下一页}
button_queue: {en: Queue, zh: 返回队列}
button_back: {en: Back, zh: 返回}
button_claim: {en: Claim, zh: 认领}
button_release: {en: Release, zh: 取消认领}
button_take_over: {en: Take over, zh: 接手}
button_retry: {en: Send again, zh: 重新发送}
button_give_up: {en: Leave unsent, zh: 不再发送}
button_refresh: {en: Refresh, zh: 刷新}
button_retract_one: {en: "Retract {index}", zh: "撤回 {index}"}
button_near: {en: Writeups, zh: 相近条目}
button_read: {en: "Read {index}", zh: "查看 {index}"}
button_send: {en: "Send {index}", zh: "发送 {index}"}
button_send_this: {en: Send this, zh: 发送这条}
button_reply: {en: Reply…, zh: 回复…}
button_askenv: {en: Ask for env, zh: 索要环境}
button_teach: {en: Teach, zh: 收录}
button_approve: {en: Approve, zh: 批准}
button_discard: {en: Discard, zh: 丢弃}
button_retract: {en: Retract, zh: 撤回解答}
button_mute: {en: Mute, zh: 屏蔽}
button_unmute: {en: Unmute, zh: 取消屏蔽}
button_escalate: {en: Bug report, zh: 生成报告}
button_solved: {en: Solved, zh: 已解决}
button_duplicate: {en: Duplicate…, zh: 重复…}
button_upstream: {en: Upstream, zh: 上游问题}
button_stale: {en: Stale, zh: 已过期}
button_unclose: {en: Reopen, zh: 重新打开}
button_edit: {en: Edit…, zh: 编辑…}
button_reset: {en: Restore the default, zh: 恢复默认}
form_reply: {en: Your answer, zh: 你的回复}
form_duplicate: {en: The number of the case that it repeats, zh: 与之重复的问题编号}
form_template: {en: "The template, one item a line", zh: 模板内容，每行一项}

is_closed: {en: That case is closed. Reopen it first., zh: 这个问题已关闭，请先重新打开。}
bad_outcome: {en: "A case closes as solved, upstream, stale or a duplicate of another.", zh: 关闭原因只能是已解决、上游问题、已过期，或与另一个问题重复。}
answer_length: {en: "An answer needs 1 to {limit} characters.", zh: "回复须为 1 到 {limit} 个字符。"}
nothing_to_retract: {en: I gave no answer there to retract., zh: 那里没有可撤回的解答。}
retracted_already: {en: That answer has been retracted already., zh: 这条解答已经撤回了。}
answer_replaced: {en: "That answer has been replaced since you opened the case, so nothing was retracted.", zh: 这条解答在你打开之后已被替换，没有撤回任何内容。}
claimed_already: {en: "{name} has claimed this case.", zh: "{name} 已经认领了这个问题。"}
draft_changed: {en: It has changed since you opened it. Please read it again., zh: 内容在你打开之后有变化，请重新查看。}
no_such_writeup: {en: "There is no writeup with the id “{name}”.", zh: "没有 id 为“{name}”的条目。"}
no_such_lesson: {en: There is no such lesson., zh: 没有这条收录。}

alert_unanswered: {en: "Case {number}: I have no answer.", zh: "问题 {number}：我无法解答。"}
alert_wants_human: {en: "Case {number} asks for a human.", zh: "问题 {number} 请求人工帮助。"}
alert_fix_failed: {en: "Case {number}: my answer did not help.", zh: "问题 {number}：我的解答没有帮助。"}
alert_held: {en: "Case {number}: a reply awaits approval.", zh: "问题 {number}：有回复等待审核。"}
alert_undelivered: {en: "Case {number}: I could not post my reply ({reason}).", zh: "问题 {number}：我的回复未能发出（{reason}）。"}
alert_surge: {en: "**{people} people have reported this error within {span}.**", zh: "**{span}内有 {people} 人报告了同一个报错。**"}
alert_surge_versions: {en: "They share {versions}, so a release may be at fault.", zh: "他们的共同版本：{versions}，可能是某个版本出了问题。"}
alert_proposed: {en: "{name} proposes a lesson from case {number}.", zh: "{name} 提议把问题 {number} 整理成条目。"}
button_proposal: {en: Read the lesson, zh: 查看条目}
alert_leak: {en: "{name} posted what looks like a secret.", zh: "{name} 发的消息里疑似有密钥。"}
alert_unreadable: {en: "I failed to handle a message from {name}.", zh: "我未能处理 {name} 的一条消息。"}
alerts_on: {en: "Notices will come here. They quote reports, so keep this channel private. /alerts again stops them.", zh: 通知将发到这里。通知会引用提问内容，请保持本频道不公开。再次发送 /alerts 可关闭。}
alerts_off: {en: Notices are off., zh: 通知已关闭。}

channel_settings:
  en: "**Mode:** {mode} ({meaning})\n**Default framework:** {framework}\n**Language:** {language}\n\nTo change them, give `/channel` any of: {choices}"
  zh: "**模式**：{mode}（{meaning}）\n**默认框架**：{framework}\n**语言**：{language}\n\n如需修改，在 `/channel` 后加上：{choices}"
mode_help: {en: I answer every report, zh: 每个问题都回复}
mode_watch: {en: I speak only when I have something useful, zh: 有线索时才回复}
mode_draft: {en: each reply waits for a moderator's approval, zh: 回复经管理员批准后才发出}
mode_off: {en: I answer only commands, zh: 只响应命令}
mute_what: {en: "Use /mute in a thread, as a reply to a report, or with a writeup's id.", zh: 请在帖子里使用 /mute，或回复某条提问，或加上条目 id。}
thread_muted: {en: I will stay quiet here. /mute again undoes it., zh: 我不会再在这里发言。再次发送 /mute 可恢复。}
thread_unmuted: {en: I may speak here again., zh: 已恢复我在这里的发言。}
writeup_muted: {en: That writeup is muted in this community. The same command undoes it., zh: 已在本社区屏蔽这个条目。再次发送同一命令可恢复。}
writeup_unmuted: {en: That writeup is in use again., zh: 这个条目已恢复使用。}
template_format:
  en: "A line is `key: label`. With a star after the key, I ask for it when the cause is unknown. Other lines are only shown. Keys: `{keys}`."
  zh: "每行写作 `key: 名称`。key 后加星号表示原因不明时我会追问这一项，其他行只用于展示。可用的 key：`{keys}`。"
template_bad_key: {en: "“{name}” is not a key. Use: {keys}.", zh: "没有“{name}”这个 key。可用：{keys}。"}
template_too_long: {en: "A template has at most {lines} lines of {characters} characters.", zh: "模板最多 {lines} 行，每行最多 {characters} 个字符。"}

stats_title: {en: "The last {days} days", zh: "最近 {days} 天"}
stats:
  en: "- Reports: {reports}\n- Answered by the bot: {answered}\n- Of those, confirmed by the member: {confirmed}\n- Unconfirmed: {unconfirmed}\n- Rejected or retracted: {rejected}\n- Still in the queue: {queued}\n- Median time to a human: {waited}"
  zh: "- 问题数：{reports}\n- 机器人给出解答：{answered}\n- 其中提问者确认有效：{confirmed}\n- 尚未确认：{unconfirmed}\n- 无效或被撤回：{rejected}\n- 仍在队列中：{queued}\n- 等待人工的中位时间：{waited}"
top_unknowns: {en: Top unknowns, zh: 最常见的未知报错}

teach_what: {en: "Use /teach in a case's thread, as a reply to it, or with its number.", zh: 请在问题所在的帖子里使用 /teach，或回复那条消息，或加上问题编号。}
stage_draft: {en: draft, zh: 草稿}
stage_live: {en: live, zh: 已发布}
stage_replaced: {en: replaced, zh: 已被替换}
stage_rolled_back: {en: rolled back, zh: 已回滚}
muted: {en: muted, zh: 已屏蔽}
near_miss: {en: "retracted for {text}", zh: "已对 {text} 撤回"}
cannot_publish: {en: It cannot be published yet, zh: 暂时不能发布}
published: {en: "**Published.** Open cases being told now: {waiting}.", zh: "**已发布**，正在通知 {waiting} 个未关闭的问题。"}
rolled_back: {en: "**Rolled back.** Open cases that were given this answer are being corrected.", zh: "**已回滚**，正在更正收到这条解答的未关闭问题。"}
