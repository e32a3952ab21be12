diagnose: {en: diagnose, zh: 诊断}
diagnose_about: {en: "Find the cause of an error, from its text, a log or a screenshot", zh: 根据报错文字、日志或截图查找原因}
diagnose_menu: {en: Diagnose this, zh: 诊断这条消息}
env: {en: env, zh: 环境}
env_about: {en: "Save your versions and GPU, or ask a member for theirs", zh: 保存你的版本和显卡信息，或请某位成员提供}
env_menu: {en: Ask for environment, zh: 请对方提供环境信息}
template: {en: template, zh: 模板}
template_about: {en: Show what a good report contains, zh: 查看提问模板}
search: {en: search, zh: 搜索}
search_about: {en: Search the known errors and their fixes, zh: 搜索已知报错及解决方法}
solved: {en: solved, zh: 已解决}
solved_about: {en: Mark your question as solved, zh: 把你的问题标记为已解决}
solution: {en: solution, zh: 解决方案}
solution_about: {en: Mark the message that solved a question, zh: 标记解决了问题的那条消息}
solution_menu: {en: Mark as solution, zh: 标记为解决方案}
propose: {en: propose, zh: 提议收录}
propose_about: {en: "For helpers: propose this case's answer as a lesson", zh: 答疑助手：提议把这个问题的解答整理成条目}
help: {en: help, zh: 帮助}
help_about: {en: What I can do, zh: 查看使用说明}
privacy: {en: privacy, zh: 隐私}
privacy_about: {en: "What I store, and for how long", zh: 查看我保存哪些内容、保存多久}
forget: {en: forget, zh: 删除我的数据}
forget_about: {en: Delete what I have stored about you, zh: 删除我保存的与你有关的内容}
triage: {en: triage, zh: 待办}
triage_about: {en: Open the queue or one case, zh: 打开待处理队列或某个问题}
triage_menu: {en: Open case, zh: 打开对应问题}
teach: {en: teach, zh: 收录}
teach_about: {en: Turn an answered case into a writeup, zh: 把已解答的问题整理成条目}
lessons: {en: lessons, zh: 已收录}
lessons_about: {en: "List what was taught, muted or retracted, and undo it", zh: 查看或撤销已收录、已屏蔽、已撤回的内容}
mute: {en: mute, zh: 屏蔽}
mute_about: {en: "Mute or unmute me in this thread, or one writeup everywhere", zh: 屏蔽或恢复我在本帖的回复，或某个条目}
stats: {en: stats, zh: 统计}
stats_about: {en: "Volume, confirmed fixes, wrong answers and top unknowns", zh: 问题量、确认有效的解答、错误解答和常见未知报错}
console: {en: console, zh: 控制台}
console_about: {en: Get a sign-in link for the web console, zh: 获取网页控制台的登录链接}
channel: {en: channel, zh: 频道设置}
channel_about: {en: "Show or set this channel's mode, framework and language", zh: 查看或设置本频道的模式、默认框架和语言}
learn: {en: learn, zh: 学习}
learn_about: {en: "Let me learn from this channel's solved questions, or stop it", zh: 开启或关闭从本频道已解决的问题中学习}
forum: {en: forum, zh: 论坛设置}
forum_about: {en: "Show or set threads, archiving, surge notices and the wait before a ping", zh: 查看或设置子区、归档、集中报错通知和提醒前的等待时间}
helpers: {en: helpers, zh: 答疑助手}
helpers_about: {en: "Add or remove who may answer, mark solutions and propose lessons here", zh: 添加或移除可在本频道解答、标记解决方案、提议条目的人}
ping: {en: ping, zh: 提醒}
ping_about: {en: Add or remove who is pinged when a case here needs a person, zh: 添加或移除本频道需要人工时提醒的人}
alerts: {en: alerts, zh: 通知}
alerts_about: {en: "Send moderators' notices to this channel, or stop them", zh: 开启或关闭本频道的管理员通知}
settemplate: {en: settemplate, zh: 设置模板}
settemplate_about: {en: Replace a framework's report template in this community, zh: 替换本社区某个框架的提问模板}

option_text: {en: text, zh: 内容}
option_text_about: {en: The error. Leave it empty to paste several lines, zh: 报错内容；留空可粘贴多行}
option_file: {en: file, zh: 文件}
option_file_about: {en: "A log, notebook or screenshot", zh: 日志、notebook 或截图}
option_framework: {en: framework, zh: 框架}
option_framework_about: {en: The deep-learning framework, zh: 深度学习框架}
option_member: {en: member, zh: 成员}
option_member_about: {en: Whose environment you want, zh: 需要谁的环境信息}
option_output: {en: output, zh: 输出}
option_output_about: {en: "What the command printed, or a correction such as: python 3.11", zh: 命令的输出，或要更正的内容，如 python 3.11}
option_query: {en: query, zh: 关键词}
option_query_about: {en: Words from the error, zh: 报错中的关键词}
option_case: {en: case, zh: 编号}
option_case_about: {en: "The case's number. Default: the one in this thread", zh: 问题编号，默认为本帖的问题}
option_writeup: {en: writeup, zh: 条目}
option_writeup_about: {en: The writeup's id. Leave it empty for this thread, zh: 条目 id；留空表示本帖}
option_mode: {en: mode, zh: 模式}
option_mode_about: {en: "help: answer every report; watch: only when useful; draft: after approval; off: commands only", zh: 答疑：每个问题都回复；旁听：有把握才回复；审核：批准后才发出；关闭：只响应命令}
option_action: {en: action, zh: 操作}
option_action_about: {en: "on: learn and tell members; off: stop and erase; history: read earlier questions", zh: 开启：学习并告知成员；关闭：停止并删除；历史：读入以前的问题}
option_role: {en: role, zh: 身份组}
option_role_about: {en: The role to add or remove, zh: 要添加或移除的身份组}
option_person: {en: person, zh: 成员}
option_person_about: {en: The member to add or remove, zh: 要添加或移除的成员}
option_fix: {en: fix, zh: 解决方法}
option_fix_about: {en: "The fix in your words. Default: the answer that was given", zh: 用你的话写解决方法，默认为已给出的解答}
option_replies: {en: replies, zh: 回复方式}
option_replies_about: {en: Where I answer a report in a text channel, zh: 在文字频道里如何回复提问}
option_solved: {en: solved, zh: 解决后}
option_solved_about: {en: What marking a solution does to its post or thread, zh: 标记解决方案后如何处理帖子或子区}
option_surges: {en: surges, zh: 集中报错}
option_surges_about: {en: Whether to tell moderators when many report one error, zh: 多人报告同一报错时是否通知管理员}
option_wait: {en: wait, zh: 等待时间}
option_wait_about: {en: How long a case may go unanswered before a ping, zh: 问题多久无人解答后发出提醒}
option_language: {en: language, zh: 语言}
option_language_about: {en: For reports with no words of their own, zh: 报错中没有用户文字时使用的语言}

choice_help: {en: help, zh: 答疑}
choice_watch: {en: watch, zh: 旁听}
choice_draft: {en: draft, zh: 审核}
choice_off: {en: "off", zh: 关闭}
choice_on: {en: "on", zh: 开启}
choice_history: {en: history, zh: 历史}
choice_inline: {en: inline, zh: 直接回复}
choice_thread: {en: thread, zh: 开子区}
choice_archive: {en: archive, zh: 归档}
choice_keep: {en: keep, zh: 保持开放}
choice_announce: {en: announce, zh: 通知}
choice_ignore: {en: ignore, zh: 不通知}
choice_1h: {en: 1h, zh: 1小时}
choice_4h: {en: 4h, zh: 4小时}
choice_12h: {en: 12h, zh: 12小时}
choice_24h: {en: 24h, zh: 24小时}
choice_72h: {en: 72h, zh: 72小时}
choice_none: {en: none, zh: 无}
choice_en: {en: English, zh: 英文}
choice_zh: {en: Chinese, zh: 中文}
choice_auto: {en: auto, zh: 自动}

tag_waiting: {en: Needs info, zh: 待补充}
tag_answered: {en: Answered, zh: 已回复}
tag_needs_human: {en: Needs a human, zh: 待人工}
tag_solved: {en: Solved, zh: 已解决}
tag_closed: {en: Closed, zh: 已关闭}
