# Loaded before a project's tests. Writes every call that they make from the project's own files to $TRACE_OUTPUT.
root = "#{File.realpath(ENV.fetch("TRACE_ROOT"))}/"
output = ENV.delete("TRACE_OUTPUT") or return
calls = {}
process = Process.pid
method_of = Module.instance_method(:instance_method)
ancestors_of = Module.instance_method(:ancestors)
class_of = Kernel.instance_method(:class)

# A method in C has no frame of its own yet, so the event's place is its caller's. Accessors count as such methods.
trace = TracePoint.new(:call, :c_call) do |event|
  next if event.event == :c_call && !event.path.start_with?(root)

  site = event.event == :call ? caller_locations(2, 1).first : event
  next unless site&.path&.start_with?(root)

  owners = ((calls[site.path] ||= {})[site.lineno] ||= {})[event.callee_id] ||= {}.compare_by_identity
  owners[event.defined_class] ||= [class_of.bind_call(event.self), (event.path if event.event == :call)]
end

file_of = lambda do |owner, name|
  method_of.bind_call(owner, name).source_location&.first
rescue NameError, TypeError
  nil
end

# Registered before the test runner's, so it runs after it.
at_exit do
  trace.disable
  next unless Process.pid == process

  require "json"
  relative = ->(paths) { paths.compact.select { _1.start_with?(root) }.map { _1.delete_prefix(root) }.uniq }
  sites = calls.flat_map do |path, lines|
    lines.flat_map do |line, names|
      names.map do |name, owners|
        targets = owners.map { |owner, (_, file)| file || file_of.call(owner, name) }
        overridden = owners.values.flat_map { |type, _| ancestors_of.bind_call(type) }.map { file_of.call(_1, name) }
        { file: path.delete_prefix(root), line:, name:, targets: relative[targets], overridden: relative[overridden] }
      end
    end
  end
  File.write(output, JSON.generate({ version: RUBY_VERSION, sites: }))
end

trace.enable
