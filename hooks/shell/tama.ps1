# Tells tama about each command typed in PowerShell 5.1 or newer.
# `$_tama_hook` is the command to run, and `$_tama_data` is tama's data folder.
# Cline and Cursor type into terminals of their own, and report those commands themselves.
if ($env:CLINE_ACTIVE -or $env:CURSOR_AGENT -or "$function:prompt" -match '_tama_tell') { return }

function global:_tama_tell($worked) {
    $entry = Get-History -Count 1
    if (-not $entry -or $entry.Id -eq $global:_tama_told) { return }
    $global:_tama_told = $entry.Id
    # `tama uninstall --purge` leaves this function in open terminals.
    if (-not [IO.Directory]::Exists($_tama_data) -or -not [IO.File]::Exists($_tama_hook[0])) { return }

    # PowerShell has no exit status of its own, so these are the ones that sh would give.
    $fault = $global:Error | Select-Object -First 1 | Where-Object {
        $_ -is [Management.Automation.ErrorRecord] -and
        $_.Exception -is [Management.Automation.CommandNotFoundException] -and
        $_.InvocationInfo.HistoryId -eq $entry.Id
    }
    $exit = Get-Variable LASTEXITCODE -Scope Global -ValueOnly -ErrorAction Ignore
    $status = if ($entry.ExecutionStatus -eq 'Stopped') { 130 }
        elseif ($worked) { 0 } elseif ($fault) { 127 } elseif ($exit) { $exit } else { 1 }
    $ms = [long]($entry.EndExecutionTime - $entry.StartExecutionTime).TotalMilliseconds
    $end = ([DateTimeOffset]$entry.EndExecutionTime).ToUnixTimeMilliseconds() * 1000

    # Started this way it is no job, is not waited for, and leaves `$LASTEXITCODE` the user's.
    $program, $words = $_tama_hook
    $start = [Diagnostics.ProcessStartInfo]@{
        FileName = $program
        Arguments = ($words | ForEach-Object { '"' + $_.Replace('"', '\"') + '"' }) -join ' '
        WorkingDirectory = $ExecutionContext.SessionState.Path.CurrentFileSystemLocation.ProviderPath
        UseShellExecute = $false
        CreateNoWindow = $true
        RedirectStandardInput = $true
        RedirectStandardOutput = $true
        RedirectStandardError = $true
    }
    if (-not [IO.Directory]::Exists($start.WorkingDirectory)) { $start.WorkingDirectory = $_tama_data }
    $payload = [Text.Encoding]::UTF8.GetBytes("$status $ms $end`n$($entry.CommandLine)")
    $pipe = [Diagnostics.Process]::Start($start).StandardInput.BaseStream
    $pipe.Write($payload, 0, $payload.Length)
    $pipe.Close()
}

$global:_tama_told = 0
# The closure keeps the prompt that was there, even if the profile is loaded again around this one.
$function:global:prompt = & {
    $theirs = $function:prompt
    {
        $worked = $global:?
        try { _tama_tell $worked } catch { $global:Error.RemoveAt(0) }
        # Nothing else makes `$?` false again for the user's own prompt.
        if (-not $worked) { Write-Error 'failed' -ErrorAction Ignore }
        & $theirs
    }.GetNewClosure()
}
