# Answers from release histories.

space: {en: " ", zh: ""}
and: {en: " and ", zh: "和 "}
one_release: {en: "{package} {first}", zh: "{package} {first}"}
release_range: {en: "{package} {first} to {last}", zh: "{package} {first} 至 {last}"}
up_to_release: {en: "{package} {last} or older", zh: "{package} {last} 或更早的版本"}
dated:
  en: "Going by its files, line numbers and code, your traceback comes from {releases}."
  zh: "根据报错里的文件、行号和代码判断，你运行的是 {releases}。"
overruled:
  en: "That is not the {package} {stated} that you name. If you meant to run that one, the program is in another environment, or was not restarted after an upgrade."
  zh: "这和你给出的 {package} {stated} 不一致。如果你本想运行那个版本，说明程序运行在另一个环境里，或者升级后没有重启。"
fixed_since: {en: "This error is fixed in {package} {version}.", zh: "这个错误在 {package} {version} 中已修复。"}
added_since: {en: "What is missing came in {package} {version}.", zh: "缺少的内容是 {package} {version} 才加入的。"}
raised_at:
  en: "{package} raises this error on purpose, here: {url}"
  zh: "这个错误是 {package} 主动抛出的，位置：{url}"

release: {en: "{package} {version}", zh: "{package} {version}"}
main: {en: "the development version of {package}", zh: "{package} 开发版"}
fixed_title: {en: "Fixed in {where}", zh: "{where} 已修复"}
dependency_removed: {en: "{name} is gone from {package} {version}.", zh: "{package} {version} 移除了 {name}。"}
dropped_use:
  en: "Your {package} uses {subject}, and as of {where} that code no longer does."
  zh: "你的 {package} 用到了 {subject}；从 {where} 起，这段代码不再使用它。"
guarded_use:
  en: "Your {package} takes {subject} for granted, and as of {where} that code uses it only where it is needed or available."
  zh: "你的 {package} 默认 {subject} 一定存在；从 {where} 起，这段代码只在需要或可用时才使用它。"
defined_name:
  en: "Your {package} uses {subject} without defining it, which {where} corrects."
  zh: "你的 {package} 没有定义 {subject} 就使用了它，{where} 已改正。"
added_guard:
  en: "Your {package} does not check for this case, and {where} does: {subject}."
  zh: "你的 {package} 没有检查这种情况，{where} 加上了检查：{subject}。"
dropped_keyword:
  en: "Your {package} passes {subject} to code that does not take it, and as of {where} it no longer does."
  zh: "你的 {package} 把 {subject} 传给了不接受它的代码；从 {where} 起不再传这个参数。"
added_argument:
  en: "Your {package} leaves out the argument {subject}, and {where} passes it."
  zh: "你的 {package} 少传了参数 {subject}，{where} 补上了。"
dropped_raise:
  en: "As of {where}, {subject} no longer raises this error."
  zh: "从 {where} 起，{subject} 不再抛出这个错误。"
named_fix:
  en: "{subject} changed in {where}, and the project names this error as what it fixed."
  zh: "{where} 修改了 {subject}，项目的说明里提到修复的正是这个错误。"
commit: {en: "The commit: {text}", zh: "相关提交：{text}"}
changelog: {en: "The changelog: {text}", zh: "更新日志：{text}"}
update: {en: "Upgrade {package}:", zh: "升级 {package}："}
update_checkout:
  en: "You run {package} from a checkout. Update it to {version} or later."
  zh: "你是从源码目录运行 {package} 的，请把它更新到 {version} 或更高版本。"
update_to_main:
  en: "No release had the fix by {date}. Upgrade {package} if there is a newer one, or else install it from its repository."
  zh: "截至 {date}，还没有正式版本包含这个修复。如果已有更新的版本，请升级 {package}；否则请从源码仓库安装。"
or_pin:
  en: "If {package} has to stay as it is, downgrade {dependency} instead:"
  zh: "如果 {package} 不能升级，就改为降级 {dependency}："

raised_title: {en: "{package} raises this error on purpose", zh: "这个错误是 {package} 主动抛出的"}
raised_when:
  en: "{function} in {package} raises it under this condition:"
  zh: "{package} 的 {function} 在以下条件下抛出它："
raised_always: {en: "{function} in {package} raises it.", zh: "它由 {package} 的 {function} 抛出。"}
raised_fix:
  en: "Check the values that the condition tests, and change the argument or setting that they come from."
  zh: "检查条件里用到的值，再修改这些值对应的参数或配置。"
withdrawn_title: {en: "{package} {version} dropped support for this", zh: "{package} {version} 起不再支持这种用法"}
withdrawn:
  en: "The releases before {package} {version} do not have this error."
  zh: "{package} {version} 之前的版本没有这个错误。"
withdrawn_fix:
  en: "Change what the message asks for. To run unchanged, downgrade {package}:"
  zh: "请按报错信息修改用法。如果不想改动，可以降级 {package}："

requirement_title: {en: "Your {package} needs another version of {dependency}", zh: "你的 {package} 需要另一个版本的 {dependency}"}
requirement:
  en: "Your release of {package} declares {needed}, and you have {have}."
  zh: "你的 {package} 声明的依赖是 {needed}，而你的版本是 {have}。"
requirement_fix:
  en: "Install a {dependency} that {package} declares:"
  zh: "安装符合 {package} 要求的 {dependency}："
gap_title: {en: "Your {dependency} is much newer than your {package}", zh: "你的 {dependency} 比 {package} 新很多"}
gap:
  en: "Your {package} was released by {date}, and {dependency} {have} came {months} months later. The error arises where one calls the other."
  zh: "你的 {package} 发布于 {date} 或更早，{dependency} {have} 比它晚了 {months} 个月，而错误正出在两者的调用处。"
gap_fix:
  en: "Upgrade {package}. If it has to stay as it is, install the {dependency} of its time:"
  zh: "请升级 {package}。如果不能升级，就安装同时期的 {dependency}："

environments_title: {en: "The {package} that runs is not the one you name", zh: "实际运行的 {package} 不是你给出的版本"}
environments:
  en: "{package} {stated} is installed somewhere, but this program loaded another copy."
  zh: "某个环境里装有 {package} {stated}，但这个程序加载的是另一份。"
environments_fix:
  en: "Restart the program or the notebook's kernel. If the error stays, run this the way you run the program, and upgrade {package} with the Python that it prints:"
  zh: "先重启程序或 notebook 内核。如果仍然报错，请用运行程序的同样方式执行下面的命令，再用它输出的那个 Python 升级 {package}："
